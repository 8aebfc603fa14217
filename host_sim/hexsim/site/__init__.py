"""The browser table as static files: what builds them, and what runs in them."""
