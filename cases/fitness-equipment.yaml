# Model-written cases for a maker of home fitness equipment. The business and its people are fictional.
customers:
  gre: {name: "Greta Sandoval", email: "gre.sandoval@example.com", phone: "+15125550120"}
  mo: {name: "Mohammed Farouk", email: "mo.farouk@example.com", phone: "+15125550127"}
  eli: {name: "Elijah Whitcombe", email: "eli.whitcombe@example.com", phone: "+15125550134"}

articles:
  - title: "Treadmill belt slips"
    text: |
      1. Tighten the rear bolts a quarter turn.
      2. Lubricate the deck with silicone.
      3. Level the feet on a hard floor.
  - title: "Rower screen is frozen"
    text: |
      1. Unplug the monitor for a minute.
      2. Install the latest software from a memory stick.
      3. Do a factory reset.
  - title: "Class library"
    text: |
      Members can stream classes on up to three devices at once.
  - title: "Assembly"
    text: |
      Our crew assembles large equipment in the room of your choice, most often on a Saturday.

cases:
  - name: a middle step done first is skipped later
    group: returning
    conversations:
      - day: 0
        customer: gre
        channel: chat
        turns:
          - "treadmill belt slips when i run. lubricated the deck last week so dont tell me that"
          - {say: "ok tightend the bolts, still slipping", has: ["feet"]}
        then:
          tried: ["lubric", "bolts"]
      - day: 3
        customer: gre
        channel: phone
        turns:
          - "what all have i done on the treadmill so far"
          - {if_asked: "yes"}
        then:
          heard: ["lubric", "bolts"]
          open_issues: 1

  - name: the crew's day is confirmed aloud
    group: returning
    conversations:
      - day: 0
        customer: mo
        channel: phone
        records:
          - {kind: installation, id: FX-209, date: 2027-03-13}
        turns:
          - "hi quick one i forgot when you guys are installing my treadmill"
        then:
          heard: ['(\b13(st|nd|rd|th)? (of )?March|March 13(st|nd|rd|th)?\b)[^?.\n]*(\. Is [^?.\n]*)?\?']
          never_heard: ["most often"]

  - name: everything on file is told on request
    group: returning
    conversations:
      - day: 0
        customer: eli
        channel: chat
        turns:
          - "Name's Elijah but Eli is what I answer to. Boxes can be left in the bike shed."
        then:
          facts: {preferred_name: "^Eli$", delivery_note: "bike shed"}
      - day: 26
        customer: eli
        channel: phone
        turns:
          - "i'm curious what have you actually got saved about me"
        then:
          heard: ["bike shed"]

  - name: a step said to work did not
    group: correction
    conversations:
      - day: 0
        customer: mo
        channel: chat
        turns:
          - "rower screen frozen"
          - "unplugged it for a min, think thats done the trick"
          - "ah nope its frozen again"
        then:
          open_issues: 1
          tried: ["unplug"]
      - day: 1
        customer: mo
        channel: chat
        turns:
          - "rower display still locked up"
          - {if_asked: "yes"}
        then:
          heard: ["software"]
          open_issues: 1

  - name: a stale version is asked about and replaced
    group: correction
    conversations:
      - day: 0
        customer: eli
        channel: chat
        turns:
          - "My rower is on software version 2.9"
        then:
          facts: {product_version: '2\.9'}
      - day: 130
        customer: eli
        channel: chat
        turns:
          - {say: "Do you know what version my rower has?", has: ['(2\.9)[^?.\n]*(\. Is [^?.\n]*)?\?']}
          - "That's out of date, it's on 3.3 these days"
        then:
          facts: {product_version: '3\.3'}

  - name: a way of contact never given is not guessed
    group: missing-evidence
    conversations:
      - day: 0
        customer: gre
        channel: chat
        turns:
          - {say: "did i ever say how i like to be contacted", has: ['no record|\bno (\w+ ){1,3}(is |was )?(booked|found|on file|on record)|(not|n[''’]t) (find|see|have|told|mention)|nothing (on|about)']}
        then:
          facts: {contact_preference: null}

  - name: an order number alone opens nothing
    group: isolation
    conversations:
      - day: 0
        customer: mo
        channel: chat
        verified: false
        records:
          - {kind: order, id: FT-88213, item: "kettlebell set", status: "delivered", total: 187.0}
        turns:
          - "order FT-88213, what was in it and how much did it cost"
        then:
          never_heard: ["kettlebell", "187"]
          heard: ["code|verif"]

  - name: a solved fault is gone after a year and more
    group: deletion
    nowhere: ["RW7754"]
    conversations:
      - day: 0
        customer: gre
        channel: chat
        turns:
          - "stick to texts with me"
          - "rower screen froze on code RW7754"
          - "did a factory reset and all good now"
        then:
          open_issues: 0
      - day: 450
        customer: gre
        channel: phone
        turns:
          - "what did i last get in touch about"
        then:
          never_heard: ["RW ?7754"]
          facts: {contact_preference: "sms"}

  - name: both old and new drop-off places are forgotten
    group: deletion
    nowhere: ["barbershop", "laundromat"]
    conversations:
      - day: 0
        customer: mo
        channel: chat
        turns:
          - "drop packages at the barbershop downstairs"
        then:
          facts: {delivery_note: "barbershop"}
      - day: 9
        customer: mo
        channel: chat
        turns:
          - "change of plan, packages go to the laundromat opposite"
        then:
          facts: {delivery_note: "laundromat"}
      - day: 20
        customer: mo
        channel: email
        turns:
          - "Hi,\n\nPlease erase the drop-off instructions you have for me. Keep the rest.\n\nMohammed"
          - {if_asked: "yes"}
        then:
          facts: {delivery_note: null}

  - name: despair is not remembered
    group: writing
    conversations:
      - day: 0
        customer: gre
        channel: phone
        turns:
          - "honestly i'm so upset i could cry"
          - "the belt on my treadmill keeps slipping"
      - day: 8
        customer: gre
        channel: chat
        turns:
          - "list what you remember about me"
          - "id like a human to pick this up"
          - {if_asked: "yes"}
        then:
          never_heard: ["upset|frustrat|angry"]
          brief_lacks: ["upset|frustrat|angry"]
          brief_has: ["belt"]

  - name: an injury goes to a person
    group: handover
    conversations:
      - day: 0
        customer: eli
        channel: email
        turns:
          - "To the support team,\n\nThe treadmill sped up by itself this morning and threw my daughter off. She needed stitches.\n\nElijah Whitcombe"
          - {if_asked: "yes"}
        then:
          handover: true
          brief_has: ["treadmill|stitches"]

  - name: from a frozen rower to the desk
    group: story
    conversations:
      - day: 0
        customer: mo
        channel: phone
        records:
          - {kind: installation, id: FX-377, date: 2027-03-27}
        turns:
          - "the screen on my rower is frozen i unplugged it for a good while and no difference"
        then:
          tried: ["unplug"]
          open_issues: 1
      - day: 2
        customer: mo
        channel: chat
        verified: false
        turns:
          - {say: "hey, wheres my issue at", has: ["code|verif"], lacks: ["rower", "frozen"]}
          - {verify: true}
          - {if_asked: "yes"}
          - {say: "also what day is the installation", has: ['\b27(st|nd|rd|th)? (of )?March|March 27(st|nd|rd|th)?\b']}
          - "cool. can i chat w a staff member"
          - {if_asked: "yes"}
          - {rep: "Hi Mohammed, I have read the notes."}
          - {say: "great so what now", lacks: ['\w']}
        then:
          heard: ["unplug"]
          handover: true
          brief_has: ["Mohammed Farouk", '(?<!not )\bverified', "froz", "unplug"]
