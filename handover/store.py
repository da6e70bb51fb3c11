"""Memory's store and unit of work, with this package's repositories added. All of `app` uses these."""

from handover.analytics.daily_counts import DailyCounts
from handover.analytics.memory_audit import Audit
from handover.desk.notes import Notes
from handover.desk.ratings import Ratings
from handover.desk.saved_replies import SavedReplies
from handover.desk.tags import Tags
from handover.desk.typing_and_receipts import ReadMarks, Typing
from handover.desk.verification import RepVerification
from handover.follow_ups.follow_ups import FollowUps
from handover.follow_ups.incidents import IncidentDesk
from handover.follow_ups.opt_outs import OptOuts
from handover.follow_ups.sent_messages import SentMessages
from handover.follow_ups.tasks import DeskTasks
from handover.helpdesks.deliveries import Deliveries
from handover.helpdesks.settings import Helpdesks
from handover.queue.callbacks import Callbacks
from handover.queue.queue import Queue
from handover.queue.snoozing import Snoozes
from handover.routing.reps import Reps
from handover.routing.teams import Teams
from memory import store
from memory.store import lazy


class Memory(store.Memory):
    queue = lazy(lambda m: Queue(m))
    callbacks = lazy(lambda m: Callbacks(m))
    snoozes = lazy(lambda m: Snoozes(m))
    teams = lazy(lambda m: Teams(m.tx))
    reps = lazy(lambda m: Reps(m))
    follow_ups = lazy(lambda m: FollowUps(m))
    sent_messages = lazy(lambda m: SentMessages(m.tx))
    opt_outs = lazy(lambda m: OptOuts(m))
    desk_tasks = lazy(lambda m: DeskTasks(m))
    incident_desk = lazy(lambda m: IncidentDesk(m))
    helpdesks = lazy(lambda m: Helpdesks(m.tx))
    deliveries = lazy(lambda m: Deliveries(m))
    notes = lazy(lambda m: Notes(m))
    tags = lazy(lambda m: Tags(m))
    ratings = lazy(lambda m: Ratings(m))
    saved_replies = lazy(lambda m: SavedReplies(m))
    typing = lazy(lambda m: Typing(m))
    read_marks = lazy(lambda m: ReadMarks(m))
    rep_verification = lazy(lambda m: RepVerification(m))
    daily_counts = lazy(lambda m: DailyCounts(m))
    memory_audit = lazy(lambda m: Audit(m))


class Store(store.Store[Memory]):
    unit = Memory
