"""How tiles come to hold one map and one game. It knows no button and no pixel."""
