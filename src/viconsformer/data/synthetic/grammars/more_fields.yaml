# What extended questions add to fields.yaml, whose settings these overrule. Their wordings are in more_wordings.yaml.
#   part:       a pattern whose group, where it matches, is the answer
#   drawn_from: the rule that writes an entry which the list could have had
#   stands_for: the rule of the wordings that an entry replaces, if that is not the_FIELD
# A field of weight 0 only tells the entries of a list apart.
name: {unless: [trade, goods, employer]}
address: {else: ["address:1"], by: [name, branch_name], unless: [road, direction, destination, province, branch, recipient_address, venue]}
street: {weight: 2, by: branch_name, unless: [address, destination, road]}
ward: {weight: 1.2, by: branch_name}
district: {weight: 2, by: branch_name, unless: [address, name, road, parent]}
province: {weight: 1.5, by: branch_name}
phone: {else: ["phone:1"], by: [name, branch_name]}
branch_name: {weight: 2, type: branch, by: street, drawn_from: any_branch, stands_for: it}
hours: {else: ["day_hours:1"], unless: [time, ban_hours]}
opens: {weight: 2, type: hours, else: [hours, "day_hours:1"], part: '^(\d\S*(?: giờ| AM)?) (?:-|đến) \d'}
closes: {weight: 2, type: hours, else: [hours], part: ' (?:-|đến) (\d\S*(?: giờ| PM)?)$', unless: [day_hours]}
days: {weight: 0}
day_hours: {weight: 24, type: hours, by: days}
day_off: {weight: 4}
lunch_break: {weight: 5, type: hours, unless: [day_hours]}
founded: {unless: [key, date, event]}
date: {unless: [founded, deadline, event, reopening]}
year: {weight: 14}
key: {weight: 0, drawn_from: any_key}
value: {weight: 24, by: key}

item: {weight: 7, drawn_from: ware}
price: {weight: 20, drawn_from: price}
small_price: {weight: 8, type: price, by: item}
large_price: {weight: 12, type: price, by: item}
next_item: {weight: 1, type: item}
previous_item: {weight: 0.6, type: item}
destination: {drawn_from: destination}
distance: {drawn_from: distance}

total: {weight: 16}
subtotal: {weight: 1.5, type: total}
purchase_date: {weight: 10, type: date}
purchase_year: {weight: 0.7, type: year, else: [purchase_date], part: 'năm (\d{4})'}
purchase_time: {weight: 8, type: time}
seller: {weight: 7, type: name}
time_in: {weight: 2, type: time}
time_out: {weight: 2, type: time}
receipt_number: {weight: 3}
table: {weight: 3}
cashier: {weight: 3}
customer: {weight: 3}
quantity: {weight: 5, by: item}
line_total: {weight: 4, type: price, by: item}
rebate: {weight: 4, type: discount}
tax: {weight: 4}
tax_code: {weight: 3}
paid: {weight: 3}
change: {weight: 4}
payment: {weight: 1.5, unless: [paid]}
points: {weight: 3}

product: {weight: 7}
make: {weight: 4, type: name}
made: {weight: 12, type: date}
expiry: {weight: 14, type: date}
net_weight: {weight: 6}
ingredients: {weight: 4}
storage: {weight: 4}
usage: {weight: 4}
batch: {weight: 3}
origin: {weight: 4, unless: [maker]}
maker: {weight: 4, unless: [make]}

event_year: {weight: 1, type: year, else: [date], part: 'năm (\d{4})'}
time: {weight: 8, unless: [hours, day_hours]}
start_date: {weight: 3, type: date, else: [date]}
end_date: {weight: 6, type: date}
deadline: {weight: 5, type: date}
venue: {weight: 8, unless: [address]}
organiser: {weight: 5, unless: [name]}
guest: {weight: 5}
sponsor: {weight: 4}
ticket: {weight: 6, type: price}
motto: {weight: 4, type: slogan}
gift: {weight: 6}
vacancy: {weight: 8}

issuer: {weight: 4, type: name, unless: [name, parent]}
audience: {weight: 5}
reason: {weight: 10}
area: {weight: 8}
period: {weight: 8, type: time}
end_time: {weight: 4, type: time}
reopening: {weight: 12, type: date}
new_address: {weight: 12, type: address}
papers: {weight: 8}
contact: {weight: 5, unless: [phone, signer]}
signer: {weight: 5}
floor_area: {weight: 12}

holder: {weight: 12}
employer: {weight: 4, type: name}
job: {weight: 9}
account: {weight: 5}

ban_hours: {weight: 8, type: hours}
exempt: {weight: 6}
fine: {weight: 6}

edition: {weight: 5}
isbn: {weight: 4}
award: {weight: 3}
foreword: {weight: 3}
