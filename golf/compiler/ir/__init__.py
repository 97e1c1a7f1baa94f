"""The typed IR: pure expressions over integers, lists and boards, simplified as they are built."""
