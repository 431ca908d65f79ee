"""What runs programs. A device owns building for it, running and checking."""
