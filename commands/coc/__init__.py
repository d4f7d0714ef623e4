"""The commands of Call of Cthulhu that are more than an action: reports, and those that read a file."""
