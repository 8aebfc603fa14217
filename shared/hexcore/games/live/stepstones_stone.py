"""One stone of Stepstones: whether it is dry, and how carrying it dries it.

A tile cannot see where it lies, but its neighbours can remember for it. A face that has touched a
sunken stone says that the water there is deep, and a stone put down beside such a face sinks again.
"""

from hexcore.api import ALL, BLUE, DIM, FACES, FULL, GREEN, WHITE, YELLOW, Lights, LiveGame

CARRIED, SUNK, DRY, FROG = 0, 1, 2, 3  # The low two bits of what a face says.
DEEP = 4  # The next bit, which says that a stone has sunk beside that face.
TURNS = (0, 1, 5, 2, 4, 3)  # From straight ahead to straight back.


class Stone:
    def __init__(self, game: LiveGame) -> None:
        self._game = game
        self._deep = 0  # A bit for each face.
        self.state = DRY

    def become(self, state: int) -> None:
        self.state = state
        if state == DRY:
            self._deep = 0

    def tick(self) -> None:
        game = self._game
        is_deep_here = False
        for face in range(FACES):
            beside = game.heard[face] & 3
            is_deep_here = is_deep_here or game.heard[face] & DEEP != 0
            if beside == SUNK:
                self._deep |= 1 << face
            elif beside != CARRIED:  # An empty face hears 0 too.
                self._deep &= ~(1 << face)
        if self.state == SUNK and not game.touching:
            self.become(CARRIED)
        elif self.state == CARRIED and game.touching:
            self.become(SUNK if is_deep_here else DRY)
        for face in range(FACES):
            game.say[face] = self.state | (DEEP if self._deep >> face & 1 else 0)

    def dry_face(self, heading: int) -> int:
        """The face with the dry stone that lies most nearly straight ahead, or -1."""
        for turn in TURNS:
            if self._game.heard[(heading + turn) % FACES] & 3 == DRY:
                return (heading + turn) % FACES
        return -1

    def look(self, lights: Lights, heading: int, rest_left: int) -> None:
        """`rest_left` falls from 255 to 0 as the frog's next hop comes near."""
        if self.state == FROG:
            face = self.dry_face(heading)
            lights.paint(ALL, GREEN, lights.pulse(DIM, FULL, 250) if face < 0 else FULL)
            if face >= 0:  # It points ever more brightly at where it will hop.
                lights.paint(1 << face, YELLOW, FULL - rest_left * 3 // 4)
        elif self.state == DRY:
            lights.paint(ALL, WHITE, DIM)
        else:
            lights.paint(lights.spin(0b001001, 400), BLUE, DIM + 40)
        if self.state >= DRY:
            lights.paint(self._deep & ~self._game.touching, BLUE, DIM + 40)
