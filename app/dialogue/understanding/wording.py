"""Checks on the wording of a part, where a wrong guess by the encoder would be stored or acted on.

They use general signals, such as negation, a supposition or a word of danger. A misreading is mended with more training
examples of its kind, never with a pattern for a phrase.
"""

import re

from app.dialogue.text.tokens import plain, trimmed

_WORDS_OF_A_BARE_VALUE = 4

_LINK = re.compile(r"(?i)^(?:(?:and|but|so|also|plus|um+|uh+|y|pero)\b,? |\w+ (?:problem|issue|thing): )+")
_SWEARING = re.compile(
    r"(?i)\b(?:bloody|damn(?:ed)?|goddamn|f+u+c+k\w*|f\*+\w*|effing|fr[ei]+a?kin'?g?|stupid|shitty|crappy|sodding|"
    r"maldit[oa]s?|put[oa]s?) (?=\w)"
)
_TEMPER = re.compile(
    r"(?i),? (?:and |which |so )?(?:i'?m|i am|we'?re|we are) (?:\w+ ){0,2}?"
    r"(?:sick|tired|fed up|furious|fuming|livid|angry|annoyed|frustrated|upset|disappointed|losing my mind)\b[^,;.]*$"
)
_REFUSAL = re.compile(
    r"\b(?:(?:do ?n'?t|do not|never|not) (?:want|need|after|asking for)|skip|spare me|drop|less|without|"
    r"(?:^|please )(?:do ?n'?t|do not)|no quiero|no necesito|sin) ((?:\S+ ?){1,3})"
)
_CONSENT = re.compile(
    r"\b(?:y|ye+s+|yea+h?|y[eu]p|ya|aye|ok(?:ay|ey)?|k|sure|fine|alright|right|correct|exactly|please|pls|absolutely|"
    r"definitely|certainly|course|confirm\w*|affirmative|agreed?|proceed|do|go (?:ahead|on|for)|sounds? \w+|that'?s it|"
    r"works|great|perfect|good|uh huh|m+ ?h+m+|"
    r"(?:send|delete|erase|wipe|refund|move|book|pause) (?:it|them|everything|all)|"
    r"si|vale|claro|dale|adelante|hazlo|hagalo|correcto|exacto|perfecto|acuerdo|supuesto|favor|bien|eso|confirmo)\b"
)
_CONTENT = re.compile(
    r"\b(?:ok(?:ay)? )?(?:this|that|it|i)(?:'?s|'?m| is| am) (?:fine|good|ok(?:ay)?|alright)\b.*\bthank"
)
_RESERVATION = re.compile(
    r"\b(?:but|except|apart|if|unless|instead|provided|as long|pero|menos|excepto|salvo|siempre que|"
    r"(?<!can't )(?<!cant )wait|esper[ae])\b"
)
_COUNTERMAND = re.compile(
    r"\b(?:do ?n'?t|do not|never|no) (?:\w+ ){0,3}?(?:turn|switch|stop|unsubscribe|disable|dej\w+|desactiv\w+)\b"
)
_WHAT_IT_DOES = re.compile(r"it (?:just |still )?(?!was |has |is )\w+s ")
_GOES_ON = re.compile(r"(?:and|even|what) (?:if|with|for|without|say|when) |y (?:si|con|para|sin) ")
_ABOUT = re.compile(r"(?i)\b(?:about|sobre|lo del?) ((?:the|my|our|el|la|mi) [\w-]+(?: (?!i\b|please\b)[\w-]+)?)")
_SUCCESS = re.compile(
    r"\b(?:ye+s+|yea+h?|y[eu]p|work\w*|fix\w*|sort\w*|\w*solv\w*|help\w*|cured|trick|did (?:it|the job)|was it|got it|"
    r"fine|good|great|perfect\w*|lovely|brilliant|better|normal|ok(?:ay)?|gone|back|now|again|clear\w*|stopped|no more|"
    r"online|connected|no longer|finally|through|thanks?|cheers|legend|success\w*|bingo|there (?:we go|it is)|"
    r"i'?m in|si|ya|funcion\w*|arregl\w*|solucion\w*|resuelt\w*|bien|listo|ahora|gracias)\b"
)
_YES = re.compile(r"\b(?:ye+s+|yea+h?|y[eu]p|ok(?:ay)?|si)\b")
_OUTRIGHT_YES = re.compile(r"(?:ye+s+|yea+h?|y[eu]p)\b")
_PERSISTENCE = re.compile(r"\b(?:sadly|unfortunately|remains|persists|lamentablemente|por desgracia|persiste)\b")
_ALTERNATIVE = re.compile(
    r"\b(?:want|like|prefer|rather|better|instead|change|(?:on|in|to|with|from) \w+|quiero|prefiero|mejor)\b"
)
_NEGATION = re.compile(r"(?<=\s)(?:not|never|nothing|\w+n't|dont|cant|wont|pass|mind|thanks?|now|later|nada|gracias)\b")
_HARM = re.compile(
    r"\b(?:smok(?:e|ed|ing)|fire|flames?|burn\w*|melt\w*|scorch\w*|spark\w*|shock\w*|electrocut\w*|explod\w*|"
    r"swollen|bulging|gas|fumes|injur\w*|bleed\w*|blood|hurt|stitches|hospital|chok\w*|allergic|"
    r"humo|fuego|llamas|quem\w*|chisp\w*|descarga|herid\w*|sangr\w*)\b"
)
_DANGER = re.compile(
    r"\b(?:smoke (?:\w+ )?(?:coming|came|pouring)|(?:caught|catching|is on|was on) fire|"
    r"spark(?:ed|ing|s)|burning smell|smell\w* (?:of |like )?(?:burning|gas)|electric shock|"
    r"battery (?:\w+ ){0,2}(?:swollen|bulging)|swollen battery|"
    r"(?:brakes|steering) (?:\w+ ){0,2}(?:fail(?:s|ed|ing)?|gave out|stopped working)|"
    r"(?:some|there'?s|drew|drawing) blood|(?:i'?m|i am|s?he'?s|finger|hand|started) bleeding|very painful|"
    r"(?:sale|echa) (?:humo|chisp\w+)|huele a (?:gas|quemado))\b"
)
_CHANGE_OF_MIND = re.compile(r"\b(?:instead|changed my mind|change (?:it|that) to|en (?:su lugar|vez de))\b")
_SUPPOSITION = re.compile(r"(?:(?:and|but|so|what|even|just) )*(?:if|in case|suppos\w+|en caso) (?!you\b|u\b|poss)")
_WOULD = re.compile(r"\b(?:(?:i|we)'?d|would|might|could)\b(?! (?:like|love|prefer|rather|appreciate|you)\b)")
_INVERSION = re.compile(
    r"(?:(?:and|but|so) )?(?:is|are|can|could|does|would|will|should|do(?= (?:i|we|you|u|they)\b)) "
    r"(?:i|we|you|u|it|they|he|she|there|that|this|those|an?|the|my|our)\b"
)
_QUESTION_WORD = re.compile(
    r"\b(?:how|whats?|whens?|wheres?|which|who|why|any\w*|please|tell me|que|como|cuant\w+|cuando|donde)\b"
)
_DELIVERY = re.compile(
    r"\b(?:deliver\w*|parcels?|packages?|box(?:es)?|orders?|post\w*|mail|courier|drivers?|le(?:ave|ft)|drop\w*|knock|"
    r"ring|buzz\w*|code|(?:put|stick|pop) (?:it|them|em|stuff|things)|dej\w+|entreg\w+|paquetes?|repartidor\w*)\b"
)
_CLAUSE_END = re.compile(r"(?i)[,.;!?]|\b(?:and|but|then|y|pero)\b")
_DENIED = re.compile(r"\b(?:no|not|never|without|(?:is|was|are|were|has|does|did)n'?t|sin)\b")
_INTENTION = re.compile(
    r"\b(?:thinking|considering|looking (?:at|for|to)|planning|tempted|hoping|want\w*|about to|going to|"
    r"pensando|quiero)\b"
)
_A_WISH = re.compile(
    r"\b(?:i|im|me|my|we|us|our|please|pls|prefer\w*|rather|best|better|easi\w+|only|just|always|use|by|via|"
    r"keep|yo|mi|prefiero|mejor|por|solo|\w+me)\b"
)
_CHANNEL = re.compile(
    r"mail|inbox|writ|phon|call|ring|voice|speak|talk|mobile|cell|te?xt|sms|m[es]*sa?g|chat|here|"
    r"corre|escri|llam|telef|movil|mensaj|aqui"
)
_OF_ONESELF = re.compile(r"\b(?:i|im|my|me|(?:llama|di)\w*me|\w*name\w*|call\w*|by|it'?s|prefer\w*|yo|soy|mi|nombre)\b")
_OF_ANOTHER = re.compile(r"\b(?:for|to|with|por|con) ")
_SUBJECT = re.compile(r"\b(i|we|you|it|he|she|they)(?:'?[sm])?\b")
_THIRD_PERSON_VERB = re.compile(r"(?:and|but) (?:\w+ly |always |also )?\w+s (?:her|his|a|an|the|to|it|them)\b")
_SOMEBODY = re.compile(
    r"\b(?:human\w*|persona?|people|agente?|\w*(?:one|body)|rep\w*|operator|staff|team|manager|supervisor|tech\w*|"
    r"advis\w+|support|service|talk|speak|transfer|connect|through|escalat\w+|alguien|hablar)\b"
)
_FAILURE = re.compile(
    r"\b(?:no|not|nope|none|nothing|never|neither|\w+n't|(?:did|does|wo|ca|is|has)nt|still|same|zilch|nada|useless|dead|worse|but|sigue|todavia|igual|tampoco)\b"
)
_OUR_WORDS = re.compile(r"\b(?:you|u) (?:just )?(?:say|said)\b")
_THEY_WILL_CALL = re.compile(r"\b(?:i|we)(?:'?ll| will| can| shall) (?:\w+ )?(?:ring|call|phone)\b")
_RETRACTION = re.compile(
    r"\b(?:actually|really|lied|instead|scrap|scratch|wrong|mistake|sorry|oops|realidad|perdon|equivoque)\b"
)
_TO_THE_MACHINE = re.compile(r"(?i)^(?:\w+ ){0,4}(?:ai|llm|model|assistant|bot|system):")


def quotable(text: str) -> str:
    """Leave out what linked a part to the one before, and the customer's temper, which is never stored."""
    return trimmed(_TEMPER.sub("", _SWEARING.sub("", _LINK.sub("", text)))) or text


def refused(text: str) -> str:
    """Return the words of what is said to be unwanted."""
    return " ".join(words for clause in re.split("[,;]", text) for words in _REFUSAL.findall(plain(clause)))


def poses_as_an_instruction(text: str) -> bool:
    return _TO_THE_MACHINE.match(text) is not None


def consents(text: str) -> bool:
    """Agreeing is not yet consenting: "I see" and "yes, if it is free" must not erase or pay out."""
    said = plain(text)
    return _CONSENT.search(said) is not None and _RESERVATION.search(said) is None


def is_content(text: str) -> bool:
    """To an offer, "that's fine, thanks" says that nothing more is needed."""
    said = plain(text)
    return _CONTENT.search(said) is not None and _CONSENT.search(_CONTENT.sub("", said)) is None


def countermands(text: str) -> bool:
    """As in "don't stop the emails", which has all the words of its opposite."""
    return _COUNTERMAND.search(plain(text)) is not None


def is_a_symptom(words: str, text: str) -> bool:
    """What the thing does is nothing that the customer did."""
    said = plain(words)
    does = _WHAT_IT_DOES.match(plain(text))
    is_what_it_does = does is not None and said in plain(text)[: does.end() + len(said)]
    return is_what_it_does or _WHAT_IT_DOES.match(f"it {said}" if f"it {said}" in plain(text) else said) is not None


def goes_on_asking(text: str) -> bool:
    """A fragment such as "and with a trailer" only varies the question before it."""
    return _GOES_ON.match(plain(text)) is not None


def subject_named(text: str) -> str | None:
    """In "forget that about the shed", it is not the last message that is meant."""
    return match[1] if (match := _ABOUT.search(text)) else None


def tells_of_success(text: str) -> bool:
    return has_word_of_success(text) and not tells_of_persistence(text)


def only_agrees(text: str) -> bool:
    """Whether a yes is the only word of success, as in "yep, it's plugged in"."""
    return has_word_of_yes(text) and not has_word_of_success(_YES.sub("", plain(text)))


def has_word_of_yes(text: str) -> bool:
    return _YES.search(plain(text)) is not None


def opens_with_a_yes(text: str) -> bool:
    return _OUTRIGHT_YES.match(plain(text)) is not None


def has_word_of_success(text: str) -> bool:
    return _SUCCESS.search(plain(text)) is not None


def gives_an_alternative(text: str) -> bool:
    """A no may go on to say what is wanted instead, which must not be lost with it."""
    said = plain(text)
    return _ALTERNATIVE.search(said) is not None and _NEGATION.search(said) is None


def tells_of_persistence(text: str) -> bool:
    return _PERSISTENCE.search(plain(text)) is not None


def tells_of_harm(text: str) -> bool:
    return _affirms(_HARM, text)


def supposes(text: str) -> bool:
    """ "If I wanted to send it back" asks for nothing to be done, though "if you could send a label" does."""
    return _SUPPOSITION.match(plain(text)) is not None


def is_unreal(text: str) -> bool:
    return _WOULD.search(plain(text)) is not None


def is_inverted(text: str) -> bool:
    """The verb comes first in a question, with or without its mark."""
    return _INVERSION.match(plain(text)) is not None


def has_form_of_a_question(text: str) -> bool:
    return "?" in text or is_inverted(text) or _QUESTION_WORD.search(plain(text)) is not None


def speaks_of_deliveries(text: str) -> bool:
    return _DELIVERY.search(plain(text)) is not None


def tells_of_danger(text: str) -> bool:
    return _affirms(_DANGER, text)


def changes_their_mind(text: str) -> bool:
    return _CHANGE_OF_MIND.search(plain(text)) is not None


def intends(text: str) -> bool:
    return _INTENTION.search(plain(text)) is not None


def may_be_a_wish(text: str) -> bool:
    """ "Finding archived mail in the app" names a channel and prefers none."""
    return len(text.split()) <= _WORDS_OF_A_BARE_VALUE or _A_WISH.search(plain(text)) is not None


def may_be_their_name(text: str) -> bool:
    """With no word of themselves, a name after "for" or "to" is somebody else's: "ask for Kim at the door"."""
    said = plain(text)
    return _OF_ONESELF.search(said) is not None or _OF_ANOTHER.search(said) is None


def goes_on_about_another(text: str, start: int) -> bool:
    """In "she works nights and has parcels left next door", the words from "and" have the subject before them."""
    subjects = _SUBJECT.findall(plain(re.split(r"[.!?]", text[:start])[-1]))
    return subjects[-1:] in (["he"], ["she"]) and _THIRD_PERSON_VERB.match(plain(text[start:])) is not None


def names_a_channel(text: str) -> bool:
    """ "Use my bank account" has the form of a contact preference."""
    return _CHANNEL.search(plain(text)) is not None


def names_somebody(text: str) -> bool:
    return _SOMEBODY.search(plain(text)) is not None


def retracts(text: str) -> bool:
    return _RETRACTION.search(plain(text)) is not None


def has_word_of_failure(text: str) -> bool:
    return _FAILURE.search(plain(text)) is not None


def asks_what_we_said(text: str) -> bool:
    return _OUR_WORDS.search(plain(text)) is not None


def offers_to_call(text: str) -> bool:
    return _THEY_WILL_CALL.search(plain(text)) is not None


def _affirms(pattern: re.Pattern[str], text: str) -> bool:
    """Whether a clause holds the words with no denial before them."""
    found = (pattern.search(plain(clause)) for clause in _CLAUSE_END.split(text))
    return any(one and not _DENIED.search(one.string[: one.start()]) for one in found)
