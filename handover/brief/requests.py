"""Finds the sentences in which a customer says what they want done."""

import re

_SENTENCE = re.compile(r"(?<=[.!?])\s+|\n+|,? (?:so|and|y) (?=(?:i|we|quiero|necesito)\b)", re.IGNORECASE)
_WISH = re.compile(
    r"""(?<!\bdo\s)\b(?:i|we)(?:\s(?:really|just|also|still|now|do))?\s?(?:want|need|demand|expect|(?:would|['’]d)\s(?:like|love))\b
      | \b(?:can|could|would|will)\syou\b | \b(?:can|could|may)\s(?:i|we)\s(?:get|have|cancel|change|return|exchange)\b
      | (?:^|\bplease\s)(?:cancel|refund|replace|send|change|move|pause|close|give|exchange|reschedule|stop)\b
      | \b(?:quiero|queremos|quisiera|necesito|necesitamos|me\sgustaría|pueden|podrían?)\b""",
    re.IGNORECASE | re.VERBOSE,
)
# Reaching a rep, proving who they are and asking for help say nothing of what the rep is to do.
_ONLY_A_MEANS = re.compile(
    r"""\b(?:talk|speak|chat|hablar|connect\sme|transfer\sme|put\sme\sthrough|call\sme|callback|repeat|slow|forget)\b
      | \b(?:person|human|agent|representative|someone|somebody|persona|agente|alguien)\b
      | \b(?:manager|supervisor|escalate|(?:your|of)\sstaff|on\sthe\sline)\b
      | \b(?:pass|hand|put|send)\s(?:me|us)\s(?:on|over|along|across|to)\b(?!\s(?:an?|the|my|our)\b)
      | \b(?:a|the|new|another|verification)\scode\b | \b(?:help|advise|ayuda\w*)(?:\s(?:me|us|please))*\W*$""",
    re.IGNORECASE | re.VERBOSE,
)


def wishes_in(text: str) -> list[str]:
    sentences = (sentence.strip() for sentence in _SENTENCE.split(text))
    return [one for one in sentences if _WISH.search(one) and not _ONLY_A_MEANS.search(one)]
