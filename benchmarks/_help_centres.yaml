# Small help centres and what their customers write. All of it is model-written and model-labelled.
# Under `asks`, each article's title has the messages that it should answer. No article answers those under `unanswered`.
- articles:
    Wi-Fi keeps dropping: "1. Restart the router.\n2. Update the firmware from the app.\n3. Change the Wi-Fi channel."
    Webhook returns 401: "1. Rotate the credential under Settings.\n2. Check that your server's clock is correct."
  asks:
    Wi-Fi keeps dropping:
      - the wireless cuts out
      - my internet connection goes down every evening
      - wifi is really flaky
      - I keep losing the signal upstairs
      - the network disconnects every ten minutes
      - the wi-fi has been dropping since Tuesday, mostly during video calls
    Webhook returns 401:
      - our webhook calls are rejected as unauthorized
      - getting 401s on the callback endpoint
      - webhooks are failing
      - deliveries to our endpoint bounce with a 401 since the deploy
  unanswered:
    - the webhook times out with a 504
    - my printer is jammed
    - I was charged twice
    - do you have a student discount?
    - the app crashes when I open it
    - the screen flickers
    - the battery drains overnight
    - the export to CSV comes out empty
- articles:
    Dishwasher shows error E24: "E24 means that the water cannot drain.\n\n1. Clean the filter.\n2. Straighten the drain hose.\n3. Check the pump cover."
    Oven does not heat up: "1. Check that the clock is set.\n2. Turn off demo mode.\n3. Reset the circuit breaker."
    Washing machine is noisy or shakes: "1. Remove the transport bolts.\n2. Level the feet.\n3. Spread the load evenly."
    Warranty: All appliances are covered for two years from delivery. Motors are covered for ten. Keep your receipt.
    Delivery: "We deliver Monday to Saturday, between 7 am and 7 pm. Delivery costs $25.\n\nThe crew takes your old appliance away for recycling at no charge."
  asks:
    Dishwasher shows error E24:
      - the dishwasher says E24
      - there's water standing in the bottom of my dishwasher
      - E-24 on the display
      - dishwasher won't drain
    Oven does not heat up:
      - my oven stays cold
      - the cooker isn't getting hot
      - oven turns on but no heat
      - nothing bakes, the oven never warms up
    Washing machine is noisy or shakes:
      - the washer bangs like crazy on spin
      - my washing machine walks across the floor
      - loud rattling from the washer
      - washing machine vibrates a lot
    Warranty:
      - how long is the guarantee?
      - is the motor covered?
      - what's the warrenty period
      - is my fridge still under warranty after 18 months?
    Delivery:
      - do you deliver on weekends?
      - how much is shipping?
      - will you take my old fridge away?
      - what time do the deliveries come?
  unanswered:
    - the dishwasher shows error E15
    - my fridge is too warm
    - the oven door glass has shattered
    - can I pay in instalments?
    - the microwave sparks
    - where is your nearest shop?
    - which detergent do you recommend?
    - are you hiring?
    - the dryer shows F03
    - how do I connect the washing machine to the app?
- articles:
    Cannot log in: "1. Reset your password from the sign-in page.\n2. Clear your cookies.\n3. Try a private window."
    Sync is stuck: "1. Pause and resume syncing.\n2. Sign out and in again.\n3. Reinstall the desktop app."
    App crashes on start: "1. Update the app.\n2. Clear the cache.\n3. Restart your phone."
    Invoices: Invoices are sent on the first of each month. You can download past ones under Billing. To add a VAT number, edit your billing details.
    Adding team members: An admin can invite people under Settings, Team. Each seat costs $12 a month.
    Data export: You can export all your projects as CSV or JSON under Settings, Data. Large exports take up to an hour.
    Two-factor authentication: Turn on two-factor authentication under Security. We support authenticator apps and hardware keys, but not SMS.
    Support hours: Our team answers from 9 to 5 Eastern, Monday to Friday.
  asks:
    Cannot log in:
      - I'm locked out of my account
      - it says my password is wrong
      - can't sign in
      - login page just reloads
    Sync is stuck:
      - my files aren't syncing
      - synchronisation hangs at 99%
      - changes on my laptop never sync to my phone
      - the sync spinner never stops
    App crashes on start:
      - the app closes as soon as I open it
      - app wont launch
      - it keeps crashing on my iPhone
      - the mobile app force quits
    Invoices:
      - where can I find my receipts?
      - how do I put our VAT number on the bill?
      - when do you send invoices?
      - I need last month's invoice
    Adding team members:
      - how do I invite a colleague?
      - what does an extra user cost?
      - can I add someone to my workspace?
      - how much per seat
    Data export:
      - can I download all my data?
      - is there a way to get my projects as a spreadsheet?
    Two-factor authentication:
      - do you support 2FA?
      - can I use a YubiKey?
    Support hours:
      - when are you open?
      - is anyone there on Saturdays?
  unanswered:
    - how do I delete a project?
    - is there a dark mode?
    - do you integrate with Salesforce?
    - the calendar shows the wrong time zone
    - how do I import from Trello?
    - notifications arrive twice
    - are you SOC 2 certified?
    - what's the weather like?
    - how do I change my profile picture?
    - search returns no results
    - is there an API rate limit?
    - can I get a discount for a charity?
- articles:
    Returns: Unused items can be returned within 30 days of delivery. Refunds take five working days.
    Installation visits: Installations normally take place within ten days of ordering, between 8 am and 6 pm.
    Printer does not print: "1. Check that there is paper in the tray.\n2. Cancel the jobs in the queue.\n3. Reinstall the driver."
    Thermostat screen is blank: "1. Replace the batteries.\n2. Check the fuse.\n3. Press the reset pin."
  asks:
    Returns:
      - can I send it back?
      - what's your refund policy?
      - how long until I get my money back?
      - how many days do I have to return something?
    Installation visits:
      - how soon can you install?
      - what hours do the installers work?
      - how long does it usually take before the engineer comes?
      - do you do installs in the evening?
    Printer does not print:
      - nothing comes out of the printer
      - my print jobs just sit there
      - printer isnt working
      - I can't print anything from my laptop
    Thermostat screen is blank:
      - the thermostat display is dead
      - thermostat won't turn on
      - nothing shows on my thermostat
      - the heating controller's screen went black
  unanswered:
    - do you ship to Norway?
    - how long is the warranty?
    - how much does the thermostat cost?
    - my doorbell doesn't ring
    - can I pay with PayPal?
    - do you sell gift cards?
    - the camera is offline
    - does the printer work with recycled ink?
    - how long does delivery take?
    - the scanner leaves streaks
- articles:
    Membership and fees: "A standard membership costs £39 a month. Students and people over 65 pay £29.\n\nThere is no joining fee. We collect by direct debit on the first of the month.\n\nYou can freeze your membership for up to three months a year, for instance during travel or injury. To cancel, give us thirty days' notice."
    Visiting the gym: "We open at 6 am and close at 10 pm, and at 6 pm on Sundays and bank holidays. Parking behind the building is free for two hours. Lockers take a padlock, which you can buy at reception. Towels are not provided.\n\nMembers may bring one guest a month. Children under 16 may use the pool with an adult, but not the weights."
    Classes: "Book classes in the app up to seven days ahead. If you miss a class without cancelling, we charge £3. When a class is full, join the waiting list and we will text you if a place opens.\n\nMats and blocks are provided for yoga. Spinning bikes take SPD cleats."
    Personal training: "A session lasts fifty minutes and costs £45, or £400 for ten. Your first consultation is free and includes a body composition scan."
    The door does not open with my QR code: "The code changes every minute, so a screenshot does not work.\n\n1. Turn your screen's brightness up.\n2. Pull down to refresh the code.\n3. Check that your last payment went through.\n\nOutside staffed hours, press the intercom and our night guard will let you in."
    Lost property: "We keep what is found for four weeks, then give it to charity. Phones, wallets and jewellery are kept in the safe."
  asks:
    Membership and fees:
      - is there a student discount?
      - do I have to pay to sign up?
      - can I put my membership on hold while I'm abroad?
      - how much notice do I need to give?
      - what day does the direct debit go out?
      - do pensioners pay less?
    Visiting the gym:
      - is there parking?
      - do I need to bring a towel?
      - what time do you close on Sunday?
      - can my friend come with me?
      - can my 12 year old swim?
      - do you have lockers
    Classes:
      - do I need my own yoga mat?
      - what happens if I don't show up to a class?
      - what shoes fit the spin bikes?
      - how does the waiting list work?
    Personal training:
      - how much is a trainer?
      - do you do body scans?
    The door does not open with my QR code:
      - the scanner at the entrance won't let me in
      - my QR code isn't working
    Lost property:
      - did anyone hand in a wallet?
      - how long do you keep things left behind?
  unanswered:
    - do you have a sauna?
    - is there a cafe?
    - do you sell protein powder?
    - can I bring my dog?
    - is there wheelchair access?
    - do you have a branch in Leeds?
    - the showers are cold
    - can I pay with Bitcoin?
    - are you looking for instructors?
    - what's the wifi password?
