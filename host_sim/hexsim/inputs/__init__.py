"""Reads and checks what a user gives us: layouts, games, options and scenarios."""
