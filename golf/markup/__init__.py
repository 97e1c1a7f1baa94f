"""Writing HTML: text and scripts made safe, and what goes before the content."""
