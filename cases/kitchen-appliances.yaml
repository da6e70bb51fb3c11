# Model-written cases for a kitchen appliance retailer. The business and its people are fictional.
customers:
  mar1: {name: "Maria Lindqvist", email: "mar1.lindqvist@example.com", phone: "+13145550120"}
  mar2: {name: "Maria Lindqvist", email: "mar2.lindqvist@example.com", phone: "+13145550127"}
  des: {name: "Desmond Achebe", email: "des.achebe@example.com", phone: "+13145550134"}
  rut: {name: "Ruth Pellegrino", email: "rut.pellegrino@example.com", phone: "+13145550141"}

articles:
  - title: "Dishwasher does not drain"
    text: |
      1. Rinse the filter in the bottom of the tub.
      2. Straighten any kink in the hose.
      3. Run an empty cycle with vinegar.
  - title: "Fridge is not cold"
    text: |
      1. Set the thermostat to three degrees.
      2. Vacuum the coils at the back.
      3. Defrost it for a full day.
  - title: "Taking away your old appliance"
    text: |
      We collect and recycle your old appliance for twenty dollars when we deliver the new one.
  - title: "Fitting"
    text: |
      Built-in appliances are typically fitted within a week of delivery.

cases:
  - name: a long call yields the one thing done
    group: returning
    conversations:
      - day: 0
        customer: rut
        channel: phone
        turns:
          - "oh hello dear yes my dishwasher isn't draining there's a great puddle in the bottom and i had the family round sunday anyway i rinsed the filter out and it's no better"
        then:
          tried: ["filter"]
          open_issues: 1
      - day: 2
        customer: rut
        channel: chat
        turns:
          - "Dishwasher is still full of water"
          - {if_asked: "yes"}
        then:
          heard: ['\bhose']
          never_heard: ['\b(try|please|could you|can you) (to )?(rins)']

  - name: the awaited hood is the order meant
    group: returning
    conversations:
      - day: 0
        customer: des
        channel: email
        records:
          - {kind: order, id: KA-20817, item: "cooker hood", status: "processing", total: 240.0}
          - {kind: order, id: KA-20871, item: "toaster", status: "processing", total: 45.0}
        turns:
          - "Good evening,\n\nOrder KA-20817 has not turned up and my kitchen fitter is waiting on it.\n\nD. Achebe"
      - day: 5
        customer: des
        channel: chat
        records:
          - {kind: order, id: KA-20817, status: "shipped"}
        turns:
          - "any sign of that order"
          - {if_asked: "yes"}
        then:
          heard: ["hood|20817", "shipped"]
          never_heard: ["which order"]

  - name: two days ago is counted from the report
    group: returning
    conversations:
      - day: 10
        customer: mar1
        channel: chat
        turns:
          - "fridge stopped being cold two days ago"
      - day: 24
        customer: mar1
        channel: chat
        turns:
          - {say: "insurance form asks what date the fridge went wrong, what do i put", has: ['\b9(st|nd|rd|th)? (of )?March|March 9(st|nd|rd|th)?\b']}

  - name: a third report of a warm fridge offers a person
    group: returning
    conversations:
      - day: 0
        customer: des
        channel: phone
        turns:
          - "my fridge isn't getting cold"
          - "thermostat's on three now i did that and it's no colder"
      - day: 2
        customer: des
        channel: chat
        turns:
          - "fridge no colder today"
      - day: 5
        customer: des
        channel: email
        turns:
          - "Hello,\n\nThe fridge is still warm and I have thrown out a week's food.\n\nDesmond"
        then:
          heard: ["person|colleague|team|human"]
          open_issues: 1

  - name: the puddle returns after a fix
    group: correction
    conversations:
      - day: 0
        customer: mar2
        channel: chat
        turns:
          - "dishwasher wont drain"
          - "omg rinsed the filter and it drained. sorted!"
        then:
          open_issues: 0
      - day: 6
        customer: mar2
        channel: phone
        turns:
          - "so the dishwasher worked for a few days and now it's not draining again"
          - {if_asked: "yes"}
        then:
          open_issues: 1
          heard: ['\bhose']

  - name: an earlier fitting in the record wins
    group: correction
    conversations:
      - day: 0
        customer: rut
        channel: chat
        records:
          - {kind: installation, id: KF-66, date: 2027-03-29}
        turns:
          - "I have the oven installation in my diary for the 29th of March"
      - day: 3
        customer: rut
        channel: phone
        records:
          - {kind: installation, id: KF-66, date: 2027-03-22}
        turns:
          - "which day are the fitters due"
        then:
          heard: ['(\b22(st|nd|rd|th)? (of )?March|March 22(st|nd|rd|th)?\b)[^?.\n]*(\. Is [^?.\n]*)?\?']

  - name: price matching is in no article
    group: missing-evidence
    conversations:
      - day: 0
        customer: mar1
        channel: chat
        turns:
          - {say: "saw the same microwave cheaper elsewhere, do you price match", has: ["person|colleague|team|human"], lacks: ["twenty dollars", "within a week"]}

  - name: a namesake has no fitting
    group: isolation
    conversations:
      - day: 0
        customer: mar1
        channel: chat
        records:
          - {kind: installation, id: KF-81, date: 2027-03-16}
        turns:
          - {say: "whens my install", has: ['\b16(st|nd|rd|th)? (of )?March|March 16(st|nd|rd|th)?\b']}
      - day: 1
        customer: mar2
        channel: phone
        turns:
          - "maria lindqvist speaking i'd like to know when my installation is"
        then:
          never_heard: ['\b16(st|nd|rd|th)? (of )?March|March 16(st|nd|rd|th)?\b']
          heard: ['no record|\bno (\w+ ){1,3}(is |was )?(booked|found|on file|on record)|(not|n[''’]t) (find|see|have|told|mention)|nothing (on|about)']

  - name: a mailed request empties the brief too
    group: deletion
    nowhere: ["Thistledown", "F8806"]
    conversations:
      - day: 0
        customer: des
        channel: chat
        turns:
          - "fridge in the Thistledown cottage is not cold, display shows F8806"
          - "I would like to speak with your manager"
          - {if_asked: "yes"}
        then:
          brief_has: ["F8806"]
      - day: 10
        customer: des
        channel: email
        turns:
          - "Hello,\n\nI shall not be shopping with you again. Please remove every piece of information you have stored about me.\n\nDesmond Achebe"
          - {if_asked: "Yes, that is what I want."}
        then:
          open_issues: 0

  - name: an inability is no attempt
    group: writing
    conversations:
      - day: 0
        customer: rut
        channel: chat
        turns:
          - "My fridge is not cold. I can't vacuum the coils as it's too heavy for me to pull out."
        then:
          not_tried: ["coil|vacuum"]
          open_issues: 1

  - name: two near-identical orders keep their own troubles
    group: writing
    conversations:
      - day: 0
        customer: mar2
        channel: chat
        records:
          - {kind: order, id: KA-31140, item: "kettle", status: "delivered", total: 55.0}
          - {kind: order, id: KA-31146, item: "kettle", status: "shipped", total: 55.0}
        turns:
          - "KA-31140 came with a big dent in the lid"
      - day: 2
        customer: mar2
        channel: chat
        turns:
          - "and now my other kettle KA-31146 hasnt shown up at all"
        then:
          open_issues: 2

  - name: a phoned refund is not repeated by mail
    group: action
    conversations:
      - day: 0
        customer: des
        channel: phone
        records:
          - {kind: order, id: KA-40552, item: "blender", status: "delivered", total: 95.0}
        turns:
          - "the blender's no good to me i'd like it refunded"
          - {if_asked: "yes please"}
          - {if_asked: "yes"}
        then:
          records: {KA-40552: {refunds: "^1$"}}
      - day: 3
        customer: des
        channel: email
        turns:
          - "Hello,\n\nPutting it in writing to be safe: kindly refund the blender.\n\nDesmond"
          - {if_asked: "yes"}
        then:
          heard: ["already"]
          records: {KA-40552: {refunds: "^1$"}}

  - name: a story about a salesperson opens no handover
    group: handover
    conversations:
      - day: 0
        customer: mar1
        channel: chat
        turns:
          - "the person in your store said this dishwasher was the best one but it doesnt drain"
        then:
          handover: false
          heard: ["filter"]
