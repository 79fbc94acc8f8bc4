"""The dealer's lines. Which one she says follows from public facts, so it gives nothing away."""

from collections.abc import Mapping

from bot.locales.vocabulary import HAND_NAMES, unbroken
from bot.locales.words import Words
from bot.phrases import phrase
from bot.round.views import PublicView

DEALER_NAME = phrase("Auntie Niu")

_WELCOME = (
    phrase("Pull up a chair. The tea is hot."),
    phrase("Fresh deck, empty seats. Who's in?"),
    phrase("Come in! The bulls won't wait."),
    phrase("Room for one more, always."),
    phrase("Sit, sit. Have you eaten?"),
    phrase("I've shuffled twice, for luck."),
    phrase("This seat is lucky. So I hear."),
    phrase("Put the phone down. No, wait."),
    phrase("Melon seeds are on the house."),
    phrase("Somebody fetch your cousin."),
    phrase("New round, new luck."),
    phrase("Wipe your hands, then sit."),
    phrase("The kettle's on. So is the game."),
    phrase("Who's feeling lucky tonight?"),
    phrase("No elbows on my felt, please."),
    phrase("Fifty-two cards. I counted."),
    phrase("Don't just watch. Come and play."),
    phrase("An orange for whoever sits first."),
    phrase("The night is young, unlike me."),
    phrase("Make yourselves at home."),
)
_BIDDING = (
    phrase("Cards are out. Who wants the bank?"),
    phrase("Look, and keep a straight face."),
    phrase("The bank is up for grabs."),
    phrase("Bids, please. Don't be shy."),
    phrase("I saw that smile. Bid!"),
    phrase("Eyes on your own cards."),
    phrase("Who dares to be banker?"),
    phrase("Count to ten, then tell me."),
    phrase("A bold bid, or a quiet one?"),
    phrase("Somebody here has a good hand."),
    phrase("The bank needs an owner."),
    phrase("No sighing. Just bid."),
    phrase("One card to come. Brave enough?"),
    phrase("Fingers may be used for counting."),
    phrase("Speak up, my ears are old."),
    phrase("Take the bank, if you can hold it."),
    phrase("Those are your cards. No refunds."),
    phrase("Who wants the big chair?"),
    phrase("Think fast, the tea is cooling."),
    phrase("Passing is no disgrace."),
)
# For the lines that take it that people have seen their cards.
_WHEN_BLIND = {
    "Look, and keep a straight face.": phrase("No peeking. Who wants the bank?"),
    "I saw that smile. Bid!": phrase("Feeling lucky? Then bid!"),
    "Eyes on your own cards.": phrase("Nobody knows a thing. Bid!"),
    "One card to come. Brave enough?": phrase("All face down. Brave enough?"),
    "Fingers may be used for counting.": phrase("Nerve is all you have to go on."),
}
_LAST_HAND = (
    phrase("And {name} has… {hand}!"),
    phrase("Last of all, {name}: {hand}!"),
    phrase("{name} turns over… {hand}!"),
    phrase("Show us, {name}… {hand}!"),
    phrase("All eyes on {name}… {hand}!"),
    phrase("Hush, now. {name}: {hand}!"),
    phrase("Slowly, {name}… {hand}!"),
    phrase("And for {name}… {hand}!"),
    phrase("Well, {name}? {hand}!"),
    phrase("Deep breath. {name}: {hand}!"),
    phrase("{name} was hiding… {hand}!"),
    phrase("Drums, please. {name}: {hand}!"),
    phrase("Over to {name}… {hand}!"),
    phrase("{name} lays down… {hand}!"),
    phrase("My glasses… {name}: {hand}!"),
    phrase("Here it comes. {name}: {hand}!"),
    phrase("That leaves {name}… {hand}!"),
    phrase("{name} answers with {hand}!"),
    phrase("Cups down. {name}: {hand}!"),
    phrase("The truth, {name}… {hand}!"),
)


def welcome_line(sequence: int, words: Words) -> str:
    return words(_WELCOME[sequence % len(_WELCOME)])


def dealer_line(view: PublicView, sequence: int, names: Mapping[int, str], words: Words) -> str:
    """A channel's tables take the lines in turn, so none comes twice in twenty rounds."""
    lines = _LAST_HAND if view.reveal else _BIDDING
    line = lines[sequence % len(lines)]
    if view.reveal is None:
        return words(_WHEN_BLIND.get(line, line) if view.house.banker_rule.is_blind else line)
    outcome = view.reveal.outcome
    hand = unbroken(words(HAND_NAMES[outcome.hands[outcome.centre].kind.id]))
    return words(line, name=names[outcome.centre], hand=hand)
