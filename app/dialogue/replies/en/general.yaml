# What the assistant says in English. A line named `key@phone` takes the place of `key` on that channel.
# Small talk
i_am: I'm the AI assistant for {company}.
i_am_named: I'm {name}, the AI assistant for {company}.
hello: Hello.
hello_by_name: Hello, {name}.
how_can_i_help: How can I help?
tell_me_more: Of course. What's happening?
anything_else: Is there anything else I can help with?
go_ahead: Go ahead.
welcome: You're welcome.
thanks: Thank you.
all_right: All right.
goodbye: Thanks for getting in touch. Goodbye.
take_your_time: Take your time. Tell me how it goes.
no_hurry: Of course. I'm here when you're ready.
sorry_to_hear: I'm sorry about this.
what_went_wrong: Tell me what's gone wrong and I'll do what I can, or ask me for a person.
about_me: I'm an AI assistant, not a person. I can help with a problem, look up your orders and appointments, and bring in a person whenever you ask.
unclear: Sorry, I didn't follow that. Could you put it another way?
unclear@phone: Sorry, I didn't catch that. Could you say it another way?
unclear_again: I'm still not sure what you need. Tell me in a few words, or ask me for a person.
unclear_again@phone: I'm still not sure what you need. Could you tell me in a few words, or ask me for a person?
yes_or_no: Sorry, was that a yes or a no?
mean_sign_out: Just to be sure, shall I sign you out of this conversation?
mean_callback: Just to be sure, would you like us to call you back?
mean_no_person: Just to be sure, do you no longer want to speak to a person?
mean_cancel: Just to be sure, shall I call off what you last asked for?
mean_opt_out: Just to be sure, shall I stop our follow-up messages to you?
mean_opt_in: Just to be sure, would you like our follow-up messages again?
mean_person: Just to be sure, would you like to speak to a person?
not_finished: Sorry, I hadn't finished.
remark_noted: Thanks, I've noted that.
how_help_with_that: What can I help with?
secret_removed: I've removed part of that, because it must not be stored. Please never give passwords or card numbers here.
fault: Sorry, something went wrong on my side, and I couldn't deal with that message.

# Proof
proof_needed: First I need to verify that it's you.
which_address: What's the email address or mobile number on your account? I'll send a one-time code to it.
which_address@phone: Please key in the mobile number on your account and press hash, or tell me your email address. I'll send a one-time code to it.
address_unclear: That doesn't look like a whole email address or phone number. Could you give it again?
code_sent: If {address} is on our records, I've just sent a six-digit code to it. Please enter it here.
code_sent@phone: If {address} is on our records, I've just sent a six-digit code to it. Please key it in, or say it.
code_sent_to_add: I've sent a six-digit code to {address}. Please give it to me when it arrives.
that_address: that address
number_ending: the number ending {digits}
code_still_needed: Please give me the six-digit code first. If none came, give me another address that's on your account, or ask for a person.
code_wrong: That code isn't right. Please check it and try again.
code_wrong_length: The code has six digits. Please try again.
code_expired: That code has expired. Shall I send a new one?
code_locked: There have been too many tries, so I can't send or accept a code for now. You can try again later.
cannot_send_email: I can't send codes by email here. What's the mobile number on your account?
cannot_send_phone: I can't send codes by text message here. What's the email address on your account?
cannot_send: I have no way to send a code here, so I can't verify you or open your account.
second_proof: Thank you. That alone isn't enough to verify you, so I need one more check. What other email address or number is on your account?
second_proof@phone: Thank you. That alone isn't enough to verify you, so I need one more check. What's the email address on your account?
proof_ambiguous: That code was right, but it doesn't tell me for certain which record is yours.
verified: Thank you, you're verified.
verified_by_name: Thank you, {name}. You're verified.
already_verified: You're already verified.
proof_declined: No problem. Without verifying you I can't open your account, but I can still answer questions and help with a problem.
offer_code: Would you like me to send a code there, so that I can verify you and open your account?
proof_hint: If you've told us about this before, say "verify me" and I'll pick up where we left off.
address_on_file: That one is already on your record.
offer_to_add: Would you like me to add {address} to your record? I'd send a code there to check it.
address_added: Thank you. That's now on your record.
address_on_another_record: That code was right, but the address is on another customer's record, so I haven't added it. Our team will see whether both records are yours, and join them if so.
others_are_private: I can only talk about your own details, never anybody else's.
others_need_proof: I can only talk about an account with the person whose it is, once I've verified them with a code.
not_customer: No problem. I can answer general questions, and I can take your details so that someone gets back to you.
which_name: What's your name?
which_contact: What email address or phone number can we reach you on?
details_passed_on: Thank you. I've passed your details to the team, and someone will get back to you. Anything else you tell me here goes to them too.
details_promise: Someone will get back to you.
assistant: The assistant

# Problems and advice
problem_noted: Sorry about that. I've made a note of the problem.
detail_noted: Thanks, I've added that to the problem's notes.
recap: "On {day} you told us: “{problem}”."
it_is_back: I'm sorry that it's back. I've reopened it.
fixed_before: You had this before, and on {day} {steps} fixed it.
tried_failed: You've already tried {steps}, and that didn't help.
tried: You've already tried {steps}.
tried_nothing: I have no record of anything that you've tried for it yet.
step_failed: Thanks for trying that.
step_taken_back: Thanks for telling me. I've taken that off what you've tried.
step_skipped: No problem, we'll leave that one.
step_planned: All right. Tell me how it goes, now or another day. You won't need to explain it again.
step_planned_visitor: All right. Tell me how it goes.
first_step: "Here's the first thing to do: {step}"
next_step: "Here's the next step: {step}"
same_step: "The next step is still this one: {step}"
known_fault: "We know of a fault: {incident}. Until it's mended, here's a way round it: {step}"
workaround_over: The workaround that we gave you no longer applies.
did_it_help: Did that help?
how_did_step_go: And tell me how that last step goes.
tell_me_if_it_helps: Tell me whether that helps.
task_step: "Step {number} of {count}: {step}"
task_resumed: Let's go on from where you stopped.
task_all_steps: "{steps}"
task_done: That was the last step, so you're done.
task_stuck: I'm sorry, our instructions don't cover that.
tell_me_when_done: Tell me when that's done.
no_steps_left: That's every step I have for this.
no_fix_known: I don't have a fix for that in our help articles.
third_contact: I'm sorry that you've had to contact us about this {count} times.
resolved: I'm glad that's sorted. I've closed the issue.
resolved_by: I'm glad that's sorted. I've noted that {steps} fixed it.
glad: I'm glad to hear it.
which_problem: What's the problem that you're trying to fix?
is_it_about: Is that what this is about?
is_it_about@phone: Is that what you're calling about?
then_what: All right. What is it about?

# Looking back
no_such_issue: I have no record of that.
no_issues: I have no record of any problem from you.
describe_it: If you describe it, I'll help.
still_open: It's still open.
was_resolved: That was resolved on {day}.
was_fixed_by: On {day}, {steps} fixed it.
fix_unknown: I have no record of what fixed it.
no_fix_yet: It's still open, so nothing has fixed it yet.
lapsed: We closed it on {day}, having heard no more.
started_on: You told us that it started on {day}.
start_unknown: I have no record of when it started. You first told us on {day}.
issue_open: "Open since {day}: “{problem}”."
issue_closed: "Closed on {day}: “{problem}”."
you_said: "On {day} you told us: “{text}”."
they_said: "On {day}, {who} said: “{text}”."
noted_then: "Our notes from {day} say: {text}."
no_such_words: I have no record of you telling us about that.
promise: "On {day}, {who} promised: “{text}”."
promise_open: That's still open.
promise_due: That's still open, and due by {weekday} {day}.
promise_overdue: That was due by {weekday} {day}. I'm sorry, it's overdue.
promise_kept: That's marked as done.
promise_cancelled: That has since been cancelled.
other_promises: I'm not sure which promise you mean. This is what is on record.
no_promise: I have no record of that promise.

# Facts
kept: I've noted your {label} as {value}.
kept_preferred_name: Of course. I'll call you {value}.
kept_contact_preference: Noted. We'll contact you by {value}.
kept_bill_to: Noted. Bills go to {value}.
kept_delivery_note: "I've noted that for your deliveries: {value}."
only_this_language: I can only answer in English or Spanish here, but the team will see your preference.
only_this_language@phone: I only speak English on the phone, but the team will see your preference.
kept_for_now: That's for this conversation only. To have me keep it, say "verify me".
kept_memory_off: Your memory is switched off, so that's for this conversation only.
fact_awaits_approval: I've passed that {label} to the team. It takes effect once they approve it.
fact_refused: I can't keep that as your {label}.
fact_heard: Just to check, your {label} is {value}, is that right?
fact_is: Our record shows your {label} as {value}.
fact_check: Our record shows your {label} as {value}, is that right?
fact_stale: As of {day} we had your {label} as {value}, is that still right?
fact_reason: "The reason that you gave: “{reason}”."
fact_was: Until {day}, your {label} was {value}.
fact_was_on: On {day}, your {label} was {value}.
no_fact: I have no record of your {label}. Tell me at any time and I'll keep it.
no_earlier_fact: I have no record of an earlier {label}.
no_fact_then: I have no record of your {label} on {day}.
fact_confirmed: Good, thank you.
which_value: Sorry about that. What should your {label} be?
value_left_open: All right. I'll leave that blank.
profile: Here's what I remember about you.
profile_fact: Your {label} is {value}.
profile_stale_fact: Your {label} was {value} as of {day}, which may be out of date.
profile_empty: I have no record of anything about you, beyond the contact details on your account.
profile_control: You can ask me to correct or forget any of it.

# Records
records_down: I can't reach our records just now, so I can't tell you that for certain.
no_installation: I have no record of an installation booked for you.
no_order: I have no record of an order for you.
no_such_order: I have no record of that order on your account.
no_subscription: I have no record of a subscription for you.
record_is: Our record shows {record}.
record_field: "For {id}, it gives the {field} as {value}."
record_check: Our record shows {record}, is that right?
order_check: Our record shows {record}. Is that the one you mean?
installation: the install on {day}
installation_undated: an install with no date set yet
order: order {id}
order_item: order {id}, the {item},
order_status: "{order} as {status}"
order_due: "{order}, with delivery on {day}"
order_total: The total for {id} is {value}.
order_tracking: The tracking number for {id} is {value}.
order_ship_to: The address on {id} is {value}.
order_placed_on: "{id} was placed on {value}."
order_items: "{id} holds {value}."
order_no_total: I have no record of a total for {id}.
order_no_tracking: I have no record of a tracking number for {id}.
order_no_ship_to: I have no record of an address for {id}.
order_no_placed_on: I have no record of when {id} was placed.
order_no_items: I have no record of what {id} holds.
item_count: "{count} {item}"
subscription: you on the {plan} plan
subscription_unnamed: a subscription
with_status: "{record}, which is {status}"
more_records: There are {count} more. Give me a number or an item and I'll look it up.
record_matches: That matches our record, which shows {record}.
which_record_value: Sorry about that. What should it be?
which_order: All right. Which order do you mean? Give me its number or the item.
record_disputed: "I've noted what you said, “{claim}”, and flagged it for the team to check. Until they do, our record still shows {record}."

# Articles and requests
passage: "{passage}\n(From our help article “{title}”.)"
passage@phone: "{passage}"
passage_with_link: "{passage}\nFrom our help article “{title}”: {url}"
taught_answer: "{answer}"
from_article: (From our help article “{title}”.)
no_answer: I don't have an answer to that in our help articles.
cannot_act: That's something that a person on the team has to do.
playbook: "Your account has a rule for this: {rule}"

# Actions
order_with_item: order {id} (the {item})
confirm_action: Shall I {action}?
action_not_done: All right, I won't {action}.
action_sent: I'm sending that request now.
action_needs_approval: That needs approval from the team, so I've passed it to them. It isn't done until they approve it.
action_with_staff: The team has your request to {action}. It isn't done yet, and I'll tell you when it is.
action_completed: Your request to {action} has been carried out.
action_awaiting_approval: Your request to {action} is waiting for the team's approval.
action_queued: Your request to {action} is going through now.
action_attempted: Our system hasn't answered, so I can't yet confirm your request to {action}. I'll keep checking, and it won't be done twice.
action_not_sent: I can't reach our system just now, so your request to {action} hasn't gone through yet. I'll keep trying.
action_unknown: I can't tell whether your request to {action} went through. So that it isn't done twice, the team will check and let you know.
action_not_carried_out: I'm sorry, the team has checked, and your request to {action} was not carried out.
action_held: The team is checking what became of your request to {action}.
action_refused: I'm sorry, our system refused the request to {action}.
action_declined: I'm sorry, the team didn't approve your request to {action}.
already_asked: You already asked for that on {day}.
too_late: I can only do that within {days} days of delivery, and it was delivered on {day}.
records_down_for_action: I can't reach our records just now, so I haven't done that.
one_action_at_a_time: I'll take those one at a time.
which_record: Which one do you mean?

# People
offer_person: Would you like me to bring in a person from the team?
handing_over: I've asked a person from the team to join us here. They'll see the whole story, so you won't need to repeat it.
handing_over@phone: I've asked a person from the team to join this call. They'll have the whole story, so you won't need to repeat it. Please stay on the line.
handing_over@email: I've passed this to a person on the team, with the whole story, so you won't need to repeat it.
leave_contact: If you'd rather not wait, leave your email address or phone number here.
contact_noted: Thank you. The team can reach you there.
already_queued: A person from the team has been asked to join, and will see this too.
too_many_misses: I'm sorry, I'm not managing to help.
sensitive_fraud: That's serious, and it needs a person.
sensitive_legal: That's a matter for a person, not for me.
sensitive_safety: Your safety comes first. If anyone is in danger, call the emergency services now.
sensitive_bereavement: I'm so sorry for your loss.

# Forgetting
erase_last: Shall I delete the last thing that you told me, and all that I noted from it?
erase_field: Shall I delete your {label}, along with its earlier values?
erase_topic: Shall I delete all that I have about that?
erase_everything: That will delete all our conversations, your problems and their history, and all that I've noted about you. It can't be undone. Shall I go ahead?
erasure_is_whole: A yes would be for all of it. To delete less, say no and tell me what to forget.
erase_as_asked: Shall I still delete what you asked me to forget?
erase_while_waiting: Your request to {action} isn't finished. It will stay with the team, but I won't be able to tell you what becomes of it.
erase_conversation: Shall I delete everything from this conversation?
nothing_to_erase: I have no record of that, so there's nothing to delete.
not_erased: All right, I've deleted nothing.
erased: Done, that's deleted.
erased_everything: Done. I've deleted all that I remembered about you. Your orders and account in the company's own records remain, as do backups until they expire.
receipt: Your receipt is {receipt}. It covers {count} stored items.
receipt@phone: A receipt for it is on file.
memory_off: I've switched your memory off. I'll use nothing from before and keep nothing new. What I already have stays until you ask me to delete it.
memory_on: Your memory is on, so you won't need to repeat yourself.
where_to_export: You can see and download all that I keep about you under "Your data", in this chat's menu.
where_to_export@phone: You can see and download all that I keep about you. Open the chat on our website and choose "Your data" in its menu.
where_to_export@email: You can see and download all that I keep about you. Open the chat on our website and choose "Your data" in its menu.

# Messages that carry a code
code_subject: Your {company} code
code_message: "{code} is your {company} code. It works once, for ten minutes. Give it only to our assistant, in a call or chat that you started."
