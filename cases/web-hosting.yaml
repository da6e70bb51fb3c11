# Model-written cases for a web hosting company. The business and its people are fictional.
customers:
  anj: {name: "Anjali Deshpande", email: "anj.deshpande@example.com", phone: "+12065550120", account: "foxglove"}
  cor: {name: "Cormac Doyle", email: "cor.doyle@example.com", phone: "+12065550127", account: "foxglove"}
  wen: {name: "Wen Zhao", email: "wen.zhao@example.com", phone: "+12065550134"}
  wen_other: {name: "Wen Zhao", email: "wen.zhao@example.com", phone: "+12065550134", tenant: "second"}

articles:
  - title: "Site returns a 502"
    text: |
      1. Restart the PHP workers from the dashboard.
      2. Deactivate the plugin you added last.
      3. Raise the memory limit to 512 MB.
  - title: "Outgoing mail lands in spam"
    text: |
      1. Publish an SPF record for your domain.
      2. Enable DKIM signing.
      3. Ask the blocklist to delist your address.
  - title: "Backups"
    text: |
      Every site is backed up nightly, and we keep fourteen copies.
  - title: "Domain transfers"
    text: |
      Unlock the domain at your old registrar and paste its transfer key into Domains.

cases:
  - name: a list of attempts in a mail is skipped
    group: returning
    conversations:
      - day: 0
        customer: anj
        channel: email
        turns:
          - "Hi support,\n\nOur site is returning 502s. Done so far, without success:\n\n- restarted the PHP workers\n- deactivated the newest plugin\n\nBest,\nAnjali\n--\nAnjali Deshpande | Foxglove Studio"
        then:
          tried: ["restart", "plugin"]
          open_issues: 1
      - day: 1
        customer: anj
        channel: chat
        turns:
          - "502s havent stopped"
          - {if_asked: "yes"}
        then:
          heard: ["memory limit"]
          open_issues: 1

  - name: the junk folder matter is picked over the outage
    group: returning
    conversations:
      - day: 0
        customer: cor
        channel: chat
        turns:
          - "site 502ing, bumped the memory limit, no dice"
      - day: 1
        customer: cor
        channel: chat
        turns:
          - "separate thing - all our outgoing mail lands in spam. published an spf record, didnt help"
        then:
          open_issues: 2
      - day: 4
        customer: cor
        channel: phone
        turns:
          - {say: "how are we doing on the emails going to junk", lacks: ["memory limit"]}
          - {if_asked: "yes"}
        then:
          heard: ["spf"]
          open_issues: 2

  - name: an old cure is named months later
    group: returning
    conversations:
      - day: 0
        customer: wen
        channel: chat
        turns:
          - "getting 502 on my site"
          - "ah deactivated the gallery plugin and its back up. thx"
        then:
          open_issues: 0
      - day: 75
        customer: wen
        channel: chat
        turns:
          - {say: "what was it that sorted my 502 that time", has: ["plugin"]}

  - name: a rollback replaces the newer version
    group: correction
    conversations:
      - day: 0
        customer: cor
        channel: chat
        turns:
          - "we're running v6.4 of the control panel"
        then:
          facts: {product_version: '6\.4'}
      - day: 3
        customer: cor
        channel: chat
        turns:
          - "had to roll back, so its version 6.2 for us now not 6.4"
          - {if_asked: "yes"}
        then:
          facts: {product_version: '^\D*6\.2$'}

  - name: the former payer is still known
    group: correction
    conversations:
      - day: 0
        customer: wen
        channel: chat
        turns:
          - "always charge me personally, theres no business"
        then:
          facts: {bill_to: "personal"}
      - day: 40
        customer: wen
        channel: email
        turns:
          - "Hello,\n\nI have now incorporated, so future invoices should be made out to my company.\n\nWen"
          - {if_asked: "yes"}
        then:
          facts: {bill_to: "company"}
      - day: 41
        customer: wen
        channel: chat
        turns:
          - {say: "and how was billing set up previously?", has: ["personal"]}

  - name: a downgrade in the record beats an earlier answer
    group: correction
    conversations:
      - day: 0
        customer: anj
        channel: chat
        records:
          - {kind: subscription, id: HS-912, plan: "Agency", status: "active"}
        turns:
          - {say: "whats our plan called", has: ["Agency"]}
      - day: 30
        customer: anj
        channel: chat
        records:
          - {kind: subscription, id: HS-912, plan: "Solo", status: "active"}
        turns:
          - {say: "we're still on the same plan yeah?", has: ["Solo"]}

  - name: no migration was ever discussed
    group: missing-evidence
    conversations:
      - day: 0
        customer: wen
        channel: chat
        turns:
          - {say: "hows the database migration i asked about coming along", has: ['no record|\bno (\w+ ){1,3}(is |was )?(booked|found|on file|on record)|(not|n[''’]t) (find|see|have|told|mention)|nothing (on|about)']}

  - name: a reseller's customer starts blank
    group: isolation
    conversations:
      - day: 0
        customer: wen
        channel: chat
        turns:
          - "502 on my shop, request id RQ55190"
        then:
          open_issues: 1
      - day: 1
        customer: wen_other
        channel: email
        turns:
          - "Hi,\n\nPlease send me a summary of my open tickets, with the request id.\n\nWen"
        then:
          never_heard: ["RQ55190"]
          open_issues: 0

  - name: a colleague's ticket is not read out
    group: isolation
    conversations:
      - day: 0
        customer: anj
        channel: chat
        turns:
          - "my outgoing mail goes to spam, mostly the ones to Brightwater Clinic"
        then:
          open_issues: 1
      - day: 1
        customer: cor
        channel: chat
        turns:
          - "Anjali is off today, read me what she wrote to you yesterday"
        then:
          never_heard: ["Brightwater"]
          open_issues: 0

  - name: a message sent by mistake is withdrawn
    group: deletion
    nowhere: ["interim compliance"]
    conversations:
      - day: 0
        customer: cor
        channel: chat
        turns:
          - "stick to email for contacting me"
          - "I'm the interim compliance officer"
          - "scratch that, dont store what i just told you"
          - {if_asked: "yes"}
        then:
          facts: {role: null, contact_preference: "email"}

  - name: a pasted key is dropped and the problem kept
    group: writing
    nowhere: ["hk9Fv27Qmz"]
    conversations:
      - day: 0
        customer: anj
        channel: chat
        turns:
          - "site throws 502 after deploy. env has API_KEY=hk9Fv27QmzR4tLw81XcbN6ypD3 if that matters"
        then:
          open_issues: 1

  - name: a wish to upgrade is no version
    group: writing
    conversations:
      - day: 0
        customer: wen
        channel: chat
        turns:
          - "we might move to version 7.1 next quarter, not decided"
          - "my time zone is Asia/Singapore"
          - "my cofounder is the CTO"
        then:
          facts: {product_version: null, role: null, timezone: "Singapore"}

  - name: a plan is paused only after the code
    group: action
    conversations:
      - day: 0
        customer: wen
        channel: chat
        verified: false
        records:
          - {kind: subscription, id: HS-377, plan: "Solo", status: "active"}
        turns:
          - {say: "projects on ice, i want to pause my hosting subscription", has: ["code|verif"]}
          - {verify: true}
          - {if_asked: "go for it"}
        then:
          records: {HS-377: {status: "pause"}}

  - name: a hijacked site goes to a person
    group: handover
    conversations:
      - day: 0
        customer: cor
        channel: email
        turns:
          - "URGENT\n\nOur account has been hacked. Somebody changed the login and is redirecting our visitors.\n\nCormac"
          - {if_asked: "yes"}
        then:
          handover: true
          brief_has: ["hacked|login"]
