"""The tiles as a player. It is loaded only while they have a seat."""
