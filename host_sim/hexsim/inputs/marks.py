"""The names of two globals that are set in each module of a maker's game.

They tell the game's frames from all others in a stack or a traceback.
"""

GAME_MARK = "_game_file_"  # The path of the game's main file.
SOURCE_MARK = "_game_source_"  # The module's own text.
