# What each figure means. The page, the CSV file and the audit all take their words from here.
conversations:
  group: Conversations
  title: Conversations
  unit: count
  definition: Conversations in which the customer said something, by the day on which they began.
resolution:
  group: Conversations
  title: Resolution rate
  unit: share
  better: higher
  trail: {ending: "resolved,resolved_by_person"}
  definition: >-
    Of the conversations that ended or were handed over, those in which the customer said that their problem was
    solved or had an action done, with nothing left open, and those that a rep marked resolved.
answered:
  group: Conversations
  title: Answered, not confirmed
  unit: share
  trail: {ending: answered}
  definition: >-
    Of the conversations that ended or were handed over, those in which the assistant gave or kept something and left
    nothing open, but nobody confirmed that it was resolved.
handover:
  group: Conversations
  title: Handover rate
  unit: share
  trail: {ending: "resolved_by_person,handed_over,left_queue"}
  definition: Of the conversations that ended or were handed over, those that joined the queue for a person.
abandonment:
  group: Conversations
  title: Abandonment rate
  unit: share
  better: lower
  trail: {ending: "abandoned,left_queue"}
  definition: >-
    Of the conversations that ended or were handed over, those that the customer left while waiting for a rep, right
    after a reply that could not help, or when asked for a yes, a code or a detail.
reasons:
  group: People
  title: Why a person was needed
  unit: count
  definition: Handovers by their reason. One conversation can have several.
waiting:
  group: People
  title: Waiting time
  unit: seconds
  better: lower
  definition: >-
    From joining the queue until a rep first took the conversation. The figure is the median. Mail, messages left for
    later, callbacks and those who gave up are not counted.
satisfaction:
  group: People
  title: Satisfaction
  unit: score
  better: higher
  trail: {trait: rated_low}
  definition: The mean of the scores from 1 to 5 that customers gave when a rep had resolved their chat.
repeat_request:
  group: Memory
  title: Repeat-request rate
  unit: share
  better: lower
  trail: {trait: repeated}
  definition: >-
    Of the conversations with a recognised customer, those in which they told the assistant or a rep a fact or a failed
    step that memory already held from before. Answering a check, as in "is it still 4.2?", does not count.
recognition:
  group: Memory
  title: Recognition rate
  unit: share
  better: higher
  trail: {trait: unrecognised}
  definition: >-
    Of the conversations with a customer of whom something was remembered, those in which they were verified, so that
    memory could be used. The others came from a number or address on file and stayed unverified. Anonymous visitors
    cannot be counted.
came_back:
  group: Problems, knowledge and actions
  title: Repeat-contact rate
  unit: share
  better: lower
  trail: {trait: came_back}
  definition: Of the conversations with a recognised customer, those about a problem that they had reported before.
retrieval_precision:
  group: Memory
  title: Retrieval precision
  unit: share
  better: higher
  definition: >-
    Of the remembered items behind the replies in your labelled cases, those that a label asks for. The figure is that
    of the period's latest run of the cases.
recall_coverage:
  group: Memory
  title: Recall coverage
  unit: share
  better: higher
  definition: >-
    Of the items that the labels of your cases ask for, those that the reply did draw on. The figure is that of the
    period's latest run of the cases.
write_precision:
  group: Memory
  title: Write precision
  unit: share
  better: higher
  definition: Of the period's writes to memory that staff reviewed in the random sample, those that they found right.
staleness:
  group: Memory
  title: Staleness
  unit: share
  better: lower
  definition: >-
    Of the values held now in fields with a freshness limit, those that nobody has said or confirmed within it. It does
    not depend on the period.
gaps:
  group: Problems, knowledge and actions
  title: Knowledge gaps
  unit: share
  better: lower
  trail: {trait: no_answer}
  definition: Of the assistant's conversations, those with a question or a problem that no article or taught answer covered.
actions:
  group: Problems, knowledge and actions
  title: Actions, and where they stick
  unit: share
  better: higher
  definition: >-
    Of the actions put to customers, those that the system of record has completed. The bars show how far each got.
    One that the customer refused is not kept, and is not counted.
latency:
  group: Speed and cost
  title: Latency
  unit: milliseconds
  better: lower
  definition: >-
    From receiving a message until its reply was ready. The figure is the median. The network, and on a call the hearing
    and speaking, are not included.
tokens:
  group: Speed and cost
  title: Tokens
  unit: count
  definition: The tokens that the language model's endpoint reported. Without a model there are none.
