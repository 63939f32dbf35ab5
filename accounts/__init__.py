"""Who is playing: the user model, guests, and signing up and logging in."""
