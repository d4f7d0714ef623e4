"""From a request to one appended event."""
