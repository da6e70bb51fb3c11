# Hearing
heard_check: "I heard “{text}”. Is that right?"
problem_heard: "Sorry about that. I've noted this: “{text}”."
problem_misheard: Sorry, I misheard, and I've taken that off your record.
tell_it_again: Could you tell me again?
say_it_again: Sorry about that. Please say it again.
which_number_then: Sorry about that. What is the right number?
which_date_then: Sorry about that. What is the right date?
not_caught: Sorry, I didn't catch that. Could you say it again?
code_not_caught: Sorry, I didn't get all of the code. Please say it again digit by digit, or key it in.
spell_name: Sorry about that. Please spell it for me, letter by letter.
name_differs: I have a different name on this account. Could you say or spell your first and last name?
fact_heard_spelled: Just to check, your {label} is {value}, spelled {letters}, is that right?
nearest_order: I don't have that exact number, but one of yours is close.
which_number: Could you give me its number again, digit by digit?
keys_yes_no: You can also press 1 for yes, or 2 for no.
keys_step: You can also press 1 if it helped, or 2 if it didn't.
keys_code: You can also enter it on your keypad.
keys_phone: You can also enter a phone number on your keypad, then press hash.
keys_number: You can also enter the number on your keypad, then press hash.
keys_day_first: You can also key in the day and the month, two digits each, then press hash.
keys_month_first: You can also key in the month and the day, two digits each, then press hash.
keys_day_first_year: You can also key in the day, the month and the year, eight digits in all, then press hash.
keys_month_first_year: You can also key in the month, the day and the year, eight digits in all, then press hash.
keys_choice: You can also press {keys}.
key_for: "{number} for {choice}"
keys_person: You can also press 0 for a person.

# Speaking
pace_slow: Of course. I'll speak more slowly.
pace_usual: All right, back to my usual pace.
fact_unspoken: I have your {label} on record, but I don't say it on calls. You can see it in the chat on our website.
fact_unspoken_kept: I've noted your {label}.
fact_unspoken_unsure: I'm not sure that I heard your {label}, and I don't read it back on calls. Could you give it again?
words_unspoken: You told us about that on {day}, but I don't say it on calls.
profile_more: There's more, which you can see in the chat on our website.
about_me@phone: I'm an AI assistant, not a person. I can help with problems and orders, or get you a person.
secret_removed@phone: I've removed part of that. Please never give passwords or card numbers on a call.
proof_declined@phone: No problem. I can't open your account, but I can still help with a question or a problem.
details_passed_on@phone: Thank you. I've passed your details on, and someone will get back to you.
memory_off@phone: Your memory is off. I'll use nothing from before and keep nothing new. What I have stays until you ask me to delete it.

# Proof
code_sent_elsewhere: If that number is on our records, I've just sent a six-digit code to another address on the account, such as your email. Please give it to me when it arrives.
code_still_needed@phone: I still need the six-digit code. If no text came, I can try another address on your account, or you can tell me one.
code_still_needed_elsewhere: I still need the six-digit code. If none came, tell me the email address or mobile number on your account.
call_in_shown: Of course. Call us, and key in the code shown here when the assistant answers. We'll go on from where we are.
call_in_on_a_call: We're on a call now, so you can go right ahead.
call_in_from_chat: Open the chat on our website and choose "Continue by phone". The call will then go on from there.
call_in_no_line: I'm sorry, I can't take calls here, but we can go on in writing.
call_in_is_for_calls: That code is for the phone. Key it in when you call us.
call_in_which: Please key in the eight-digit code from your chat, or say it.
call_in_wrong: That isn't a call-in code that I can accept. It works once, for ten minutes. Try it again, or say "send me a code".
call_in_locked: I can't accept a call-in code just now. Shall I send you a one-time code instead?
call_in_welcome: We'll go on from your chat.
