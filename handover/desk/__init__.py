"""The rep's desk: its routes and sockets, notes, saved replies, search and ratings."""
