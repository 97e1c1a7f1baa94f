"""The rules as typed statements and expressions, with every name resolved."""
