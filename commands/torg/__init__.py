"""The commands of Torg Eternity that are more than an action: those that read a file."""
