# Model-written. Each customer has said a few things. `finds` maps a question to words of the message that answers
# it, and `nothing` lists questions about what they never mentioned. The threshold was chosen on `tuning` alone.
tuning:
  - said:
      - My router shows error E4417
      - I already unplugged it for ten minutes and that changed nothing
      - It sits in the basement next to the boiler
      - I work from home so I need this fixed by Friday
      - "yes"
      - Thanks, bye
    finds:
      what error code did I give you?: E4417
      Where did I say the router is?: basement
      what was the deadline I mentioned: Friday
      Did I tell you that I unplugged it?: unplugged
      remind me what the code was: E4417
      what did I say about my internet box: E4417
    nothing:
      - what did I tell you about my invoice?
      - Do you remember my dog's name?
      - what phone number did I give you?
      - what did I say about the TV package
      - which discount code did I give you?
      - did I mention moving house?
  - said:
      - Our webhook fails with a 401 since Tuesday
      - I rotated the credential and it did not help
      - The endpoint is hooks.example.com/billing-events
      - We run Node 20 behind nginx
      - My colleague Priya set it up originally
      - ok
    finds:
      What status code was I getting?: "401"
      what did I tell you about the webhook: "401"
      which URL did I give you?: endpoint
      who did I say set it up?: Priya
      what did I say about our stack, the Node version?: Node 20
      what was my coworker's name again: Priya
    nothing:
      - what did I tell you about my invoice?
      - what did I say about single sign-on?
      - how many seats did I ask for?
      - What did I tell you about the data export last time?
      - what was my delivery address
      - do you remember what I said about the mobile app?
  - said:
      - The sofa arrived with a torn cushion
      - It is the green velvet three-seater, order ORD-7731
      - I am only home after 5pm on weekdays
      - I'd rather have a replacement than my money back
      - There is no lift and we are on the fourth floor
      - no that's all
    finds:
      what colour did I say the couch was?: green
      What was the order number I gave you?: ORD-7731
      when did I say I'm available?: 5pm
      did I ask for a refund?: replacement
      what damage did I report?: torn
      what did I tell you about the elevator?: lift
    nothing:
      - what did I say about the dining table?
      - what did I tell you about my warranty
      - Which voucher did I mention?
      - what tracking number did I give you?
      - what did I say about the mattress?
      - do you know what email I gave you
  - said:
      - I was charged twice for March, 49 euros each time
      - I am travelling in Portugal until the 20th
      - My daughter uses the second line on the plan
      - Calls keep dropping when I'm on the train
      - I have a Pixel 8
      - hello
    finds:
      how much did I say I was overcharged?: 49 euros
      which country did I say I was in?: Portugal
      what phone did I say I have?: Pixel
      what did I tell you about my bill?: charged twice
      what did I say about dropped calls: dropping
      who uses the other line?: daughter
    nothing:
      - what did I say about voicemail?
      - what error code did I give you?
      - did I tell you about my broadband?
      - what did I tell you about cancelling
      - what was my husband's name?
      - what did I say about the cracked screen
  - said:
      - I'm allergic to peanuts and sesame
      - The last box had spoiled chicken in it
      - We are a family of four
      - Please skip the week of 12 April, we're away
      - The driver left it in the rain
    finds:
      what allergies did I tell you about?: peanuts
      what did I say was off in my box?: chicken
      which week did I ask you to skip?: 12 April
      what did I say about the courier?: driver
      how many people did I say we are?: four
    nothing:
      - what did I tell you about my password?
      - what did I say about the gift card?
      - did I mention the wine pairing?
      - what did I say about the price going up
      - what is the recipe I asked about last week?
  - said:
      - My flight to Oslo was cancelled and I had to book a hotel
      - The booking reference is QX7L2P
      - My suitcase is a red Samsonite and it never turned up
      - I need wheelchair assistance for my mother
      - can you hear me
    finds:
      what did I tell you about my luggage?: suitcase
      where was I flying to?: Oslo
      what reference did I give you: QX7L2P
      what did I say my mum needs?: wheelchair
      Do you remember what I said about the hotel?: hotel
    nothing:
      - what seat did I ask for?
      - what did I say about my frequent flyer miles?
      - what meal did I request?
      - what did I tell you about the rental car
      - what did I say about my pet?
held_out:
  - said:
      - The dishwasher stops mid-cycle and flashes F21
      - I cleaned the filter twice
      - We bought it in June 2025 from the Leeds store
      - There is water pooling under the sink
      - Sure
    finds:
      what code did I say it was flashing?: F21
      where did I buy it?: Leeds
      did I mention a leak?: water
      what did I tell you about the filter: filter
      what did I say was wrong with the dishwasher?: F21
    nothing:
      - what did I tell you about my fridge?
      - what did I say about the engineer's visit?
      - what serial number did I give you?
      - did I mention my insurance?
      - what did I say about paying in instalments
  - said:
      - A cash machine in Madrid swallowed my debit card
      - There's a payment of 230 pounds to Zentrix that I don't recognise
      - My salary comes in on the 28th
      - I'm hard of hearing so please speak slowly
      - thank you so much
    finds:
      what did I tell you about the ATM?: cash machine
      which merchant was the unknown payment to?: Zentrix
      when did I say I get paid?: salary
      what did I say about my hearing: hearing
      which city was I in when I lost my card?: Madrid
    nothing:
      - what did I say about my mortgage?
      - what did I tell you about the app crashing?
      - did I mention my new address?
      - what did I say about my son
      - what interest rate did I quote?
  - said:
      - I hurt my knee so I can't train for six weeks
      - I usually go to the Riverside branch
      - My locker was broken into and my watch was taken
      - My trainer is Marco
      - hi there
    finds:
      what injury did I tell you about?: knee
      which gym location do I use?: Riverside
      what did I say was stolen?: watch
      what's my coach called?: Marco
      how long did I say I'd be out?: six weeks
    nothing:
      - what did I say about the swimming pool?
      - what did I tell you about the membership fee?
      - did I mention parking?
      - which yoga class did I book?
      - what error message did I give you?
  - said:
      - The CSV export times out for anything over 50,000 rows
      - We're on the Business plan with 35 seats
      - It happens in Firefox but not in Chrome
      - Our auditors arrive on 3 May
      - The invoice should carry our VAT number
      - right
    finds:
      which browser did I say it fails in?: Firefox
      how many rows did I mention?: 50,000
      what did I tell you about my invoice?: VAT
      when is our audit?: auditors
      how many licences did I say we have?: 35 seats
    nothing:
      - what did I tell you about the webhook?
      - what did I say about two-factor login?
      - did I mention the Slack integration?
      - what did I say about dark mode
      - what order number did I give you?
  - said:
      - Someone reversed into my Corolla in the supermarket car park
      - The claim number is CL-20931
      - The rear bumper and one tail light are smashed
      - A witness called Mrs Okafor saw it
      - I need a courtesy car for the school run
    finds:
      what claim number did I give you?: CL-20931
      what did I say was damaged?: bumper
      who was the witness?: Okafor
      where did the accident happen?: supermarket
      did I ask for a replacement vehicle?: courtesy
    nothing:
      - what did I say about my home insurance?
      - what did I tell you about the premium?
      - did I mention a flood?
      - what did I say about my passport?
      - what was the doctor's name I gave you?
  - said:
      - My meter reading is 48213
      - The bill doubled in January although we were away
      - We have solar panels on the garage
      - My father is on an oxygen machine so we can't lose power
      - okay great
    finds:
      what reading did I give you?: "48213"
      what did I say about my dad?: father
      did I tell you about the solar?: solar
      what did I complain about with the charges?: doubled
      what medical equipment did I mention?: oxygen
    nothing:
      - what did I say about the gas smell?
      - what did I tell you about switching tariff?
      - did I mention my landlord?
      - what appointment did I book?
      - what did I say about the electric car?
