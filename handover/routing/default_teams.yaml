# Who takes over from the assistant. A conversation goes to the first team whose `takes` fits it,
# and otherwise to the first team without one.
teams:
  support: {}
  # billing:
  #   label: Billing
  #   takes: {skills: [billing]}      # or reasons, matters, agents, channels, languages
  #   hours:
  #     timezone: America/New_York
  #     open: {mon-fri: 09:00-17:30, sat: 10:00-14:00}
  #     holidays: US
  #     closed: [2027-12-24]
  #   overflow: support               # serves its queue while nobody of its own is there
  # escalations:
  #   takes: {matters: [legal]}
  #   send_to: zendesk                # a helpdesk or another agent, in place of the desk

# Words by which a conversation calls for a skill. Reps who have it are asked first.
# skills:
#   billing: [invoice, refund, charged twice]

# Matters that go to a person at once, and to the head of the queue. Leave one out to switch it off.
sensitive:
  fraud: {}
  legal: {}
  safety: {}
  bereavement: {}
  # press:
  #   words: [journalist, press enquiry]
  #   examples: [I am writing an article about your company]

waits:
  offer_seconds: 30          # until an offer passes to the next rep
  specialist_seconds: 60     # that a conversation waits for a busy rep with the right language or skill
  reply_minutes: 10          # that a rep may leave a chat unanswered before it goes back in the queue
  message_after_minutes: 10  # until a waiting chat is taken as a message

# No text is sent in these hours of the customer's day.
quiet_hours: 21:00-08:00
quiet_channels: [sms]

# How a rep proves somebody who can receive no code.
checklist:
  needed: 3
  items:
    name: They gave the full name on the account.
    address: They gave a mail address, phone number or delivery address on file.
    order: They gave the number, item or total of a recent order.
    history: They described an earlier contact with us.
