"""What is stored. `combat.selectors` reads it, and `combat.services` writes it."""

from django.db import models
from django.utils import timezone


class Table(models.Model):
    """One group's seats, encounters, library and party.

    `code` is the table's address for good. `join_code` starts equal, and can be renewed. `version`
    rises with every change, and `size` counts the bytes of its fights against their limit.
    Table talk raises `talk_version` instead, and a change to the library's figures raises
    `library_version` too. `game` is the key of its rule set: see `combat.selectors.games`.
    `house_rules`, and the `abilities` that the library keeps, go by the keys of rule sets.

    With `heroes_as_they_were`, the encounter on the table neither follows the party nor changes it.
    `former_members` are the idents of those who were last deleted from the party.
    `handout` is the ident of the picture that the GM is showing to everyone, and `recap` the
    recap that is shown in its place: see `combat.services.recaps`.
    With `shows_invitation`, the GM has put the invitation on the shared screen.
    `seat_requests` come from browsers that want a seat back: see `combat.auth.seat_requests`.
    `discord` says how delivery to its `Webhook` stands, and is empty if it has none.

    A row with `discard_at` only holds rows of an import or a deletion: see `services.staging`.
    """

    class Discord(models.TextChoices):
        UNTRIED = "untried"
        WORKING = "working"
        LIMITED = "limited"
        FAILING = "failing"
        REFUSED = "refused"
        BARRED = "barred"
        GONE = "gone"

    code = models.CharField(max_length=8, unique=True)
    join_code = models.CharField(max_length=8, unique=True)
    name = models.CharField(max_length=60)
    version = models.PositiveBigIntegerField(default=1)
    talk_version = models.PositiveBigIntegerField(default=0)
    library_version = models.PositiveBigIntegerField(default=0)
    game = models.CharField(max_length=20, blank=True)
    locked = models.BooleanField(default=False)
    current = models.ForeignKey("Encounter", models.SET_NULL, null=True, related_name="+")
    heroes_as_they_were = models.BooleanField(default=False)
    former_members = models.JSONField(default=list)
    house_rules = models.JSONField(default=dict)
    abilities = models.JSONField(default=dict)
    handout = models.CharField(max_length=24, blank=True)
    recap = models.JSONField(default=dict)
    shows_invitation = models.BooleanField(default=False)
    seat_requests = models.JSONField(default=list)
    discord = models.CharField(max_length=10, choices=Discord, blank=True)
    seats_given = models.PositiveIntegerField(default=0)
    size = models.PositiveBigIntegerField(default=0)
    used_at = models.DateTimeField(default=timezone.now)
    discard_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.code


class RetiredCode(models.Model):
    """A code that no longer works, kept so that whoever tries it learns why."""

    code = models.CharField(max_length=8, db_index=True)
    table_deleted = models.BooleanField()

    def __str__(self) -> str:
        return self.code


class Seat(models.Model):
    """`ident` is `gm`, `screen`, or `s1`, `s2` and so on: the seat's id in fights and in JSON.

    With `rolls_all`, its player is asked even for rolls whose outcome is certain. With
    `app_rolls`, the app makes every roll that leaves nothing to choose.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    ident = models.CharField(max_length=12)
    name = models.CharField(max_length=60)
    position = models.PositiveIntegerField()
    key_hash = models.CharField(max_length=64, unique=True)
    present_until = models.DateTimeField(null=True)
    rolls_all = models.BooleanField(default=False)
    app_rolls = models.BooleanField(default=False)
    discord_id = models.CharField(max_length=20, blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["table", "ident"], name="one_seat_an_ident")]

    def __str__(self) -> str:
        return self.ident


class Encounter(models.Model):
    """Steps 0 to `head` are played; later ones can be redone.

    `opening` is the packed snapshot from just before the fight began, for running it again.
    `reference` is what later snapshots are packed against. Once it is set, it never changes.
    Its prompts' tokens are made from `token_secret` and `ledger`: see `rules.engine.tokens`.
    The party arrives by itself only `with_party`, and only then do new heroes join it.
    `position` is its place in the evening, once the GM has sorted that. `rest_before` is the key
    of a rest that the party takes when it begins.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="encounters")
    ident = models.CharField(max_length=16)
    ruleset = models.CharField(max_length=20)
    name = models.CharField(max_length=60)
    with_party = models.BooleanField(default=True)
    is_example = models.BooleanField(default=False)
    phase = models.CharField(max_length=10, default="setup")
    position = models.PositiveIntegerField(null=True)
    rest_before = models.TextField(blank=True)
    head = models.PositiveIntegerField(default=0)
    undone_by = models.CharField(max_length=12, blank=True)
    opening = models.BinaryField(default=b"")
    reference = models.BinaryField(default=b"")
    token_secret = models.CharField(max_length=32)
    ledger = models.BinaryField(default=b"{}")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "ident"], name="one_encounter_an_ident")
        ]

    def __str__(self) -> str:
        return self.ident


class Step(models.Model):
    """One accepted answer: the packed snapshot after it, and the events that it caused.

    `token` and `digest` let a repeat of the answer be recognised. A `public` step has an event
    that players may read.
    """

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()
    version = models.PositiveBigIntegerField()
    seat = models.CharField(max_length=12)
    token = models.CharField(max_length=24, blank=True, db_index=True)
    digest = models.CharField(max_length=32, blank=True)
    harmless = models.BooleanField()
    public = models.BooleanField()
    events = models.BinaryField()
    snapshot = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["encounter", "number"], name="one_step_a_number")
        ]

    def __str__(self) -> str:
        return str(self.number)


class Entry(models.Model):
    """A figure of the table's library or of its party. `blueprint` is a `Blueprint` of the rules.

    A party member's `ident` is the `origin` of its figure in every fight. A `provisional` one has
    joined through the encounter on the table, and leaves again if that step is undone.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="entries")
    ident = models.CharField(max_length=16)
    ruleset = models.CharField(max_length=20)
    party = models.BooleanField(default=False)
    provisional = models.BooleanField(default=False)
    blueprint = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "ident"], name="one_entry_an_ident")
        ]

    def __str__(self) -> str:
        return self.ident


class Message(models.Model):
    """A line of table talk, from `seat` to everyone or whispered `to` one seat.

    It keeps both names, since it outlasts a removed seat. `roll` is a `rules.dice.Roll`, and
    `digest` lets a repeat be recognised. `picture` is the ident of a picture that is its alone.
    A whisper that the GM has no part in is read only with the keys that its seats had when it was
    sent: `key_hashes`.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="messages")
    ident = models.CharField(max_length=16)
    seat = models.CharField(max_length=12)
    name = models.CharField(max_length=60)
    to = models.CharField(max_length=12, blank=True)
    to_name = models.CharField(max_length=60, blank=True)
    text = models.TextField(blank=True)
    roll = models.JSONField(null=True)
    picture = models.CharField(max_length=24, blank=True)
    digest = models.CharField(max_length=32, blank=True)
    key_hashes = models.JSONField(default=list)
    table_version = models.PositiveBigIntegerField(default=0)
    sent_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.ident


class FavouriteRoll(models.Model):
    """A message with dice that its seat sends again with one tap."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="favourite_rolls")
    ident = models.CharField(max_length=16)
    formula = models.CharField(max_length=100)
    text = models.CharField(max_length=60, blank=True)
    to = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return self.formula


class Picture(models.Model):
    """An upload. Its `ident` means something only at its own table.

    `size` counts the bytes of its renditions. Only a handout has a `name`, which the GM reads.
    """

    class Kind(models.TextChoices):
        PORTRAIT = "portrait"
        MAP = "map"
        HANDOUT = "handout"
        TALK = "talk"

    table = models.ForeignKey(Table, models.CASCADE, related_name="pictures")
    ident = models.CharField(max_length=24)
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=60, blank=True)
    by_player = models.BooleanField(default=False)
    size = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "ident"], name="one_picture_an_ident")
        ]

    def __str__(self) -> str:
        return self.ident


class Rendition(models.Model):
    """A picture as the WebP file that is served for this `width`. The file may be narrower."""

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="renditions")
    width = models.PositiveSmallIntegerField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return str(self.width)


class PictureUse(models.Model):
    """The first step of an encounter to name a picture, or, if `public`, to show it to players.

    With these, no snapshot has to be opened to learn who may see a picture, or whether it can go.
    The first step is enough, since steps are only ever deleted from the end.
    """

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="+")
    # A cascade would make Django load every step that it deletes. `steps.delete` sees to it.
    step = models.ForeignKey(Step, models.DO_NOTHING, related_name="+")
    picture = models.CharField(max_length=24, db_index=True)
    public = models.BooleanField()

    def __str__(self) -> str:
        return self.picture


class Webhook(models.Model):
    """A table's Discord channel. `address` is a secret, and is emptied once Discord disowns it.

    `recaps` are the texts of messages that the GM has asked for, until the outbox takes them.
    `combat.discord.delivery` explains `progress`, `revision` and `not_before`.
    """

    table = models.OneToOneField(Table, models.CASCADE, related_name="+")
    address = models.TextField()
    language = models.CharField(max_length=10)
    wants_hello = models.BooleanField(default=True)
    recaps = models.JSONField(default=list)
    progress = models.JSONField()
    revision = models.PositiveBigIntegerField(default=0)
    not_before = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.table_id)


class Receipt(models.Model):
    """That a request has been carried out, and how it was answered: see `services.receipts`."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    digest = models.CharField(max_length=64)
    version = models.PositiveBigIntegerField()
    redirect = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "digest"], name="one_receipt_a_request")
        ]

    def __str__(self) -> str:
        return self.digest


class Deletion(models.Model):
    """Something that was deleted or overwritten at `table`, and can be restored for a while.

    Its rows wait in `holder`, a staging table, where no page and no export finds them. That is not
    purged as long as this row exists. A deleted table is its own holder.

    `size` counts the holder's bytes. `picture` is the ident of a portrait or map that was taken
    off, and `details` is whatever else its kind needs to be put back: see `services.restoring`.
    """

    class Kind(models.TextChoices):
        ENCOUNTER = "encounter"
        HERO = "hero"
        FIGURE = "figure"
        OVERWRITTEN = "overwritten"
        EDIT = "edit"
        ABILITY = "ability"
        KEPT_ABILITY = "kept_ability"
        REST = "rest"
        PORTRAIT = "portrait"
        MAP = "map"
        HANDOUT = "handout"
        TABLE = "table"

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    holder = models.OneToOneField(Table, models.CASCADE, related_name="kept_by")
    ident = models.CharField(max_length=16)
    kind = models.CharField(max_length=12, choices=Kind)
    name = models.TextField()
    ruleset = models.CharField(max_length=20, blank=True)
    size = models.PositiveBigIntegerField(default=0)
    picture = models.CharField(max_length=24, blank=True)
    details = models.JSONField(default=dict)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.ident
