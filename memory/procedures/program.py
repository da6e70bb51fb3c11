"""A procedure's nested steps, laid out as a graph that has no loop."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from hashlib import sha256

from memory.config.yaml_reading import Misplaced
from memory.procedures.format import MAX_STEPS, Procedure, SlotType, Step

Place = tuple[str | int, ...]


@dataclass(eq=False)
class Node:
    step: Step
    place: Place
    """Where it stands in the procedure."""
    after: "Node | None" = None
    branches: dict[str, "Node"] = field(default_factory=dict)

    @property
    def slot(self) -> str:
        """A question needs no name, and then keeps its answer for as long as its wording stays."""
        return self.step.slot or self.step.name or "question_" + sha256(repr(self.step.ask).encode()).hexdigest()[:8]

    @property
    def kind(self) -> str:
        return self.step.kind or self.slot

    def next(self, answer: str) -> "Node | None":
        return next((node for key, node in self.branches.items() if key.casefold() == answer.casefold()), self.after)

    @property
    def successors(self) -> list["Node | None"]:
        """None stands for the end of the steps."""
        step, own = self.step, list[Node | None](self.branches.values())
        if step.verb in ("end", "hand_over", "do"):
            return []
        covered = bool((step.yes and step.no) or step.or_else or (step.choices and {*step.when} == {*step.choices}))
        return own if covered else [*own, self.after]


class Program:
    def __init__(self, procedure: Procedure) -> None:
        self.procedure = procedure
        self.nodes: list[Node] = []
        self._lay_out(procedure.steps, ("steps",), None)
        self.nodes.sort(key=lambda node: [f"{part:>4}" for part in node.place])
        self.start = self.nodes[0]
        self._link_jumps()
        self.in_order = self._sorted()

    @property
    def swaps_items(self) -> bool:
        """Whether it goes on to ask what they want for an item."""
        return any(one.step.each or one.step.follows for one in self.slots())

    def slots(self, *types: SlotType) -> Iterator[Node]:
        return (node for node in self.nodes if node.step.type and (node.step.type in types or not types))

    @property
    def record(self) -> Node | None:
        return next(self.slots(SlotType.RECORD), None)

    @property
    def kind(self) -> str | None:
        return self.record.kind if self.record else None

    def _lay_out(self, steps: Sequence[Step], place: Place, after: Node | None) -> Node | None:
        for number, step in reversed(list(enumerate(steps))):
            self.nodes.append(node := Node(step, (*place, number), after))
            if len(self.nodes) > MAX_STEPS:
                raise Misplaced(["steps"], f"a procedure may have {MAX_STEPS} steps")
            for keys, branch in step.branches.items():
                node.branches[keys[-1]] = self._lay_out(branch, (*node.place, *keys), after) or node
            after = node
        return after

    def _link_jumps(self) -> None:
        for node in (node for node in self.nodes if node.step.go_to):
            named = [one for one in self.nodes if node.step.go_to == (one.step.name or one.step.slot)]
            if len(named) != 1:
                cause = "more than one step is" if named else "no step is"
                raise Misplaced([*node.place, "go_to"], f"{cause} named `{node.step.go_to}`")
            node.after = named[0]

    def _sorted(self) -> list[Node]:
        try:
            graph = TopologicalSorter({node: filter(None, node.successors) for node in self.nodes})
            return [*graph.static_order()][::-1]
        except CycleError as error:
            jump = next(node for node in error.args[1] if node.step.go_to)
            raise Misplaced(
                [*jump.place, "go_to"], "it leads back to this step, and a procedure may have no loop"
            ) from None
