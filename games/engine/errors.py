"""Every error's text is a sentence that can be shown to a player."""


class EngineError(ValueError):
    """The base of everything that the engine refuses."""


class InvalidDealError(EngineError):
    """An unknown variant, a malformed seed, or a deck with the wrong cards."""


class UnreadableActionError(EngineError):
    """Text that is not an action of this variant, in any position."""


class IllegalActionError(EngineError):
    """An action that the rules do not allow in this position."""
