"""Playing a page against its rules. Shares no code with any emitter."""
