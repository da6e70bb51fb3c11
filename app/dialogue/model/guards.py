"""All that judges a model's output. It holds no company's data, so one serves a whole process."""

from app.dialogue.model.backing import Backing
from app.dialogue.model.faithful import Faithfulness
from app.dialogue.model.quotes import Messages
from app.dialogue.model.texts import load_cues
from app.dialogue.understanding.lexicon import Lexicon


class Guards:
    def __init__(self) -> None:
        cues, self.lexicon = load_cues(), Lexicon()
        self.messages = Messages(self.lexicon)
        self.backing = Backing(self.lexicon, cues.message)
        self.faithfulness = Faithfulness(cues)
