"""Staff's rulings on games: the queue of evidence, clearing, striking off and reversing."""
