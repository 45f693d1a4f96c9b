# What can be asked. Each field has its wordings in wordings.yaml.
#   weight: how often it is asked          else:   the fields that answer where it is missing
#   type:   if other than its name         unless: fields beside which its absence is not clear-cut
#   by:     the field that tells one of its kind from the others
name: {weight: 10, unless: [trade, goods]}
trade: {weight: 6, else: [goods], by: name, unless: [item, text]}
goods: {weight: 3, else: [trade], type: trade, unless: [item, text]}
address: {weight: 8, by: name, unless: [road, direction, destination, province, branch, recipient_address]}
house_number: {weight: 1, type: address, unless: [address]}
street: {weight: 1.5, type: address, unless: [address, destination]}
ward: {weight: 0.6, type: address, unless: [address]}
district: {weight: 0.7, type: address, unless: [address]}
province: {weight: 0.8, type: address, unless: [address, destination]}
phone: {weight: 8, by: name, unless: [sender_phone, recipient_phone]}
fax: {weight: 2, type: phone}
hours: {weight: 8}
website: {weight: 6}
email: {weight: 6}
facebook: {weight: 4}
slogan: {weight: 3, unless: [text]}
branch: {weight: 3}
brand: {weight: 1.5}
owner: {weight: 4}
founded: {weight: 4, type: date}
discount: {weight: 6}
wifi: {weight: 6}
parent: {weight: 3}
date: {weight: 6}
event: {weight: 6}
forbidden: {weight: 6, type: text}
road: {weight: 20, type: name, unless: [street, direction]}
direction: {weight: 10, type: destination}
destination: {weight: 4, by: distance}
distance: {weight: 14, by: destination}
limit: {weight: 10}
price: {weight: 16, by: item, unless: [only_price]}
only_price: {weight: 12, type: price, unless: [price]}
item: {weight: 5, by: price}
title: {weight: 10}
author: {weight: 10}
publisher: {weight: 9}
translator: {weight: 9}
illustrator: {weight: 2}
subtitle: {weight: 1}
series: {weight: 1.5}
volume: {weight: 1.5}
genre: {weight: 1}
sender: {weight: 8}
recipient: {weight: 8}
sender_phone: {weight: 4, type: phone}
recipient_phone: {weight: 6, type: phone}
sender_address: {weight: 3, type: address}
recipient_address: {weight: 6, type: address}
tracking_code: {weight: 8}
weight: {weight: 6}
cod: {weight: 6}
carrier: {weight: 3}
contents: {weight: 3}
text: {weight: 3}
largest: {weight: 1, type: text}
first_line: {weight: 0.4, type: text}
last_line: {weight: 0.4, type: text}
below: {weight: 0.9, type: text}
above: {weight: 0.6, type: text}
after: {weight: 0.4, type: text}
before: {weight: 0.2, type: text}
