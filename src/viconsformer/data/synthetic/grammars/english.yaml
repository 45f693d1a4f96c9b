# English wordings for the commoner fields, with the same rule names and mentions as wordings.yaml.
question: >-
  10*{core} | <please tell me|can you tell me|hi,|excuse me,|quick question:|I want to know> {core} | {core}<, please| in this
  <picture|photo|image>>
what_is: 4*what is | 2*what's | tell me | give me | find | read
the_name: this place
it: 4*<this|the> <shop|store|place|business|restaurant|company> | 2*{the_name}
of_it: 3*<of|for> {it} | on the <sign|board> | 2*
book: <this|the> book | it
bill: <this|the> <receipt|bill|invoice>
pack: <this|the> product | it | this
show: <this|the> <event|show|programme>
the_item: this
other_item: "{drink}"
the_price: "{price}"
the_days: weekends
the_destination: "{town}"
the_quote: "{phrase}"

ask_name: "{what_is} the name {of_it} | what is {it} called | [the] <shop|store|business> name | which <shop|place> is this"
ask_seller: which <shop|store|restaurant> <issued|printed> {bill} | who is the <seller|merchant|vendor> | {what_is} the <store|shop> name on {bill}
ask_trade: what does {it} <sell|do|offer> | what <kind|type> of <shop|business> is <this|{it}>
ask_goods: what <products|services|things> does {it} <sell|offer|have>
ask_address: 2*{what_is} the address {of_it} | 2*where is {it} [located] | address
ask_street: <which|what> <street|road> is {it} on
ask_ward: which ward is {it} in
ask_district: <which|what> district is {it} in
ask_province: <which|what> <city|province> is {it} in
ask_phone: 3*{what_is} the <phone number|phone|hotline|contact number|telephone number> {of_it} | <what|which> number <do|can|should> I call [for {it}] | phone number
ask_fax: "{what_is} the fax [number] {of_it}"
ask_hours: what are the <opening|business|working> hours {of_it} | when is {it} open | opening hours
ask_opens: <what time|when> does {it} open
ask_closes: <what time|when> does {it} close | how late is {it} open
ask_day_hours: what are the [opening] hours <on|for> {the_days} | when is it open on {the_days}
ask_website: "{what_is} the <website|web address|URL> {of_it}"
ask_email: "{what_is} the <email|email address|e-mail> {of_it}"
ask_wifi: "{what_is} the <wifi|wi-fi> password"
ask_slogan: "{what_is} the <slogan|motto> {of_it}"
ask_discount: how <much|big> is the discount | what percent off
ask_founded: <when|what year> was {it} <founded|established|built>
ask_event: <what|which> event is this | what is {show} called
ask_date: when <is {show}|does {show} take place> | {what_is} the date [of {show}]
ask_end_date: when does {show} <end|finish>
ask_time: what time does {show} <start|begin>
ask_venue: where <is {show} [held]|does {show} take place> | {what_is} the venue
ask_organiser: who <organises|organizes|is hosting> {show}
ask_ticket: how much <is a ticket|are the tickets> | {what_is} the <ticket price|entrance fee>
ask_start_date: when does {show} <start|begin>
ask_deadline: <when|what> is the deadline
ask_reason: why [is it closed|is the power cut] | {what_is} the reason
ask_reopening: when <does|will> it <reopen|open again>
ask_issuer: who <issued|wrote|posted> <this|the> notice
ask_vacancy: <who|what position> are they <hiring|looking for>
ask_floor_area: how <big|large> is it | {what_is} the area
ask_storage: how <should|do> I <store|keep> {pack}
ask_forbidden: what is <forbidden|prohibited|not allowed> [here]
ask_road: <what|which> <street|road> is this | {what_is} the street name
ask_distance: how far is [it to] {the_destination} | {what_is} the distance to {the_destination}
ask_limit: "{what_is} the <limit|maximum allowed>"
ask_price: 3*how much <is|for|is a|is the> {the_item} | 2*{what_is} the <price|cost> of {the_item} | how much does [the] {the_item} cost | {the_item} price
ask_only_price: how much <is it|does it cost|is this> | {what_is} the price
ask_item: <what|which dish|which item> <costs|is priced at> {the_price} | what can I <get|buy> for {the_price}
ask_quantity: how many {the_item} <were bought|were ordered|did I buy> | {what_is} the quantity of {the_item}
ask_total: 2*{what_is} the <total|total amount|amount due|grand total> [<on|of> {bill}] | how much <do I have to pay|was {bill}|in total> | total
ask_purchase_date: "{what_is} the date <on|of> {bill} | <when|on what day> was <{bill} issued|the purchase made>"
ask_purchase_time: what time was <{bill} <issued|printed>|the purchase made> | {what_is} the time on {bill}
ask_receipt_number: "{what_is} the <receipt|invoice|bill> number"
ask_table: which table [was it] | {what_is} the table number
ask_cashier: who <is|was> the cashier
ask_change: how much change [was given] | {what_is} the change
ask_tax: how much is the <tax|VAT>
ask_product: what <product is this|is {pack} called>
ask_made: when was {pack} <made|produced|manufactured|packed> | {what_is} the <production|manufacturing> date
ask_expiry: when does {pack} expire | {what_is} the <expiry|expiration|best before|use by> date
ask_net_weight: "{what_is} the <net weight|volume> | how much does {pack} weigh"
ask_ingredients: what are the ingredients | what is {pack} made <of|from>
ask_origin: <where|which country> is {pack} from
ask_maker: who <makes|manufactures> {pack}
ask_holder: whose [business] card is this | {what_is} the person's name
ask_job: "{what_is} <the|this person's|their> <job title|position|role>"
ask_employer: <where does|which company does> this person work [for]
ask_title: 2*{what_is} the <title|name> of {book} | what is {book} called | <what|which> book is this | title
ask_author: who <wrote|is the author of> {book} | who is the <author|writer> | author
ask_publisher: who <published|is the publisher of> {book} | {what_is} the <publisher|publishing house>
ask_translator: who <translated {book}|is the translator>
ask_year: <when|what year|in which year> was {book} <published|printed> | {what_is} the <year of publication|publication year>
ask_text: what does <the sign|it|this|the banner> say | what is written <here|on the sign> | read the <sign|text>
ask_largest: "{what_is} the <largest|biggest> text"
ask_below: what is [written] <below|under> {the_quote}
ask_above: what is [written] above {the_quote}
ask_comparison: >-
  2*<what|which <dish|item>> is the <cheapest|most expensive|best> | how many <dishes|items> are <there|listed> | is {the_item} cheaper than
  {other_item} | how much are {the_item} and {other_item} together
ask_count: how many <words|lines|signs|letters|people|cars> are there
ask_off_topic: >-
  3*what <colour|color> is the <sign|car|cover|shirt|background|paper|door> | what is the <man|woman|child|cat|dog> <doing|wearing|holding|called>
  | how many <people|motorbikes|chairs|trees> are there | <is it raining|is the food good|who took this photo|how are you|what time is it now|hello>
