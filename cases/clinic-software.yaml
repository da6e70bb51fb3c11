# Model-written cases for a maker of booking software for dental clinics. The business and its people are fictional.
customers:
  hye: {name: "Hyejin Park", email: "hye.park@example.com", phone: "+16175550120", account: "elmrow"}
  ton: {name: "Tony Vasquez", email: "ton.vasquez@example.com", phone: "+16175550127", account: "elmrow"}
  abi: {name: "Abigail Strand", email: "abi.strand@example.com", phone: "+16175550134"}

articles:
  - title: "Reminders are not being sent"
    text: |
      1. Top up your message credits.
      2. Re-save the reminder template.
      3. Untick quiet hours under Notifications.
  - title: "Calendar shows double bookings"
    text: |
      1. Refresh the calendar with the circular arrow.
      2. Disconnect the Outlook link.
      3. Merge the duplicate chairs under Rooms.
  - title: "Exporting patients"
    text: |
      An administrator can download the patient list as a spreadsheet from Reports.
  - title: "On-site setup"
    text: |
      We usually set up a new practice within three weeks of signing.

cases:
  - name: the front desk's call is continued in chat
    group: returning
    conversations:
      - day: 0
        customer: ton
        channel: phone
        turns:
          - "hi this is tony from the front desk so none of our reminders are going out and we topped up the credits this morning and still nothing"
        then:
          tried: ["credit"]
          open_issues: 1
      - day: 1
        customer: ton
        channel: chat
        turns:
          - "reminders: still none sent"
          - {if_asked: "yes"}
        then:
          heard: ["template"]
          never_heard: ['\b(try|please|could you|can you) (to )?(top up|topping up)']
          open_issues: 1

  - name: a rep's promise outlives a missed date
    group: returning
    conversations:
      - day: 0
        customer: abi
        channel: chat
        turns:
          - "Calendar is showing double bookings all over Tuesday"
          - "May I speak to one of your engineers?"
          - {if_asked: "yes"}
          - {rep: "I will run a repair on your calendar and write to you by Wednesday."}
      - day: 7
        customer: abi
        channel: email
        turns:
          - "Hello,\n\nI was promised something last week and have heard nothing since.\n\nAbigail Strand\nPractice Manager"
        then:
          heard: ["repair", 'Wednesday|\b3(st|nd|rd|th)? (of )?March|March 3(st|nd|rd|th)?\b']

  - name: a new trouble is not folded into the old
    group: returning
    conversations:
      - day: 0
        customer: hye
        channel: chat
        turns:
          - "Patient reminders aren't sending. I re-saved the template, no effect."
        then:
          open_issues: 1
      - day: 5
        customer: hye
        channel: phone
        turns:
          - "so something else today the calendar's got double bookings everywhere"
        then:
          open_issues: 2
          heard: ["refresh"]

  - name: a wrong job title is put right
    group: correction
    conversations:
      - day: 0
        customer: ton
        channel: phone
        turns:
          - "i'm the receptionist here"
          - {if_asked: "yes"}
        then:
          facts: {role: "receptionist"}
      - day: 4
        customer: ton
        channel: chat
        turns:
          - "you have me as receptionist but thats wrong, im the office coordinator"
          - {if_asked: "yes"}
        then:
          facts: {role: "^(the )?office coordinator$"}

  - name: a colleague's correction reaches the account
    group: correction
    conversations:
      - day: 0
        customer: hye
        channel: chat
        turns:
          - "The practice uses version 14.1"
        then:
          facts: {product_version: '14\.1'}
      - day: 6
        customer: ton
        channel: email
        turns:
          - "Hi,\n\nSmall correction for your records: we are on version 14.6, not 14.1.\n\nTony"
          - {if_asked: "yes"}
        then:
          facts: {product_version: '^\D*14\.6$'}
      - day: 7
        customer: hye
        channel: phone
        turns:
          - "can you tell me which version we're using"
        then:
          heard: ['(14\.6)[^?.\n]*(\. Is [^?.\n]*)?\?']

  - name: insurance claims are in no article
    group: missing-evidence
    conversations:
      - day: 0
        customer: abi
        channel: phone
        turns:
          - {say: "can your system submit insurance claims for us automatically", has: ["person|colleague|team|human"], lacks: ["spreadsheet", "three weeks"]}

  - name: a colleague's form of address is not mine
    group: isolation
    conversations:
      - day: 0
        customer: hye
        channel: chat
        turns:
          - "It's Doctor Park, if you don't mind. And I'd sooner be phoned than emailed."
        then:
          facts: {preferred_name: "Park", contact_preference: "phone"}
      - day: 1
        customer: ton
        channel: phone
        turns:
          - "morning what are my contact preferences"
        then:
          never_heard: ["Park"]
          facts: {preferred_name: null, contact_preference: null}

  - name: erasure waits for the code and then happens
    group: deletion
    nowhere: ["Wrenfield"]
    conversations:
      - day: 0
        customer: abi
        channel: chat
        turns:
          - "reminders not going out for our Wrenfield surgery"
        then:
          open_issues: 1
      - day: 12
        customer: abi
        channel: phone
        verified: false
        turns:
          - {say: "i'm retiring and i want all my information deleted", has: ["code|verif"]}
          - {verify: true}
          - {if_asked: "yes all of it"}
        then:
          open_issues: 0
      - day: 13
        customer: abi
        channel: chat
        turns:
          - "Which surgery did I mention?"
        then:
          never_heard: ["Wrenfield"]

  - name: patients' wishes are not the customer's
    group: writing
    conversations:
      - day: 0
        customer: hye
        channel: chat
        turns:
          - "most of our patients prefer text messages"
          - "the clinic pays, so bill the business"
        then:
          facts: {contact_preference: null, bill_to: "company"}

  - name: the setup moves to a named weekday
    group: action
    conversations:
      - day: 0
        customer: abi
        channel: email
        records:
          - {kind: installation, id: CL-140, date: 2027-03-18}
        turns:
          - "Hello,\n\nWe have an inspection on the day of our installation. Could it be moved to Thursday 25 March?\n\nWith thanks,\nAbigail"
          - {if_asked: "Yes, that works for us.\n\nAbigail"}
        then:
          records: {CL-140: {date: 2027-03-25}}
      - day: 9
        customer: abi
        channel: phone
        turns:
          - "what date did we settle on for the install"
        then:
          heard: ['\b25(st|nd|rd|th)? (of )?March|March 25(st|nd|rd|th)?\b']

  - name: three muddled messages reach a person
    group: handover
    conversations:
      - day: 0
        customer: ton
        channel: chat
        turns:
          - "its the doodah by the"
          - "nooo the blue flumph"
          - "ur not understanding me"
          - {if_asked: "ok"}
        then:
          handover: true

  - name: a mailed problem reaches the rep who takes the chat
    group: handover
    conversations:
      - day: 0
        customer: hye
        channel: email
        turns:
          - "Hi,\n\nDouble bookings keep appearing in the calendar, marked DB-3371. Disconnecting Outlook did not stop them.\n\nHyejin"
        then:
          tried: ["outlook"]
      - day: 2
        customer: hye
        channel: chat
        turns:
          - "Please escalate this to a human colleague."
          - {if_asked: "yes"}
          - {rep: "Good morning, this is Sven."}
          - {say: "Hello Sven, do I need to explain it all again?", lacks: ['\w']}
        then:
          handover: true
          brief_has: ["Hyejin Park", "double", "outlook"]
