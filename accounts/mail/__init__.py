"""Mail for an SMTP server: queued in the database, and sent by a thread that holds nothing up."""
