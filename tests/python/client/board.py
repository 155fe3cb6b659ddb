"""What the board's parts add up to."""


class Board:
    def __init__(self):
        self._clear()
        self.whole = False

    def _clear(self):
        self.standing = None
        self.offers = []
        self.summary = None
        self.seats = {}

    def apply(self, part):
        if part.fresh:
            self._clear()
        self.standing = part.standing or self.standing
        self.summary = part.summary or self.summary
        if part.offers is not None:
            self.offers = part.offers
        for entry in part.seats or ():
            self.seats[entry.seat] = entry
        for changed in part.scores or ():
            self.seats[changed.seat].score = changed.score
        self.whole = not part.more
