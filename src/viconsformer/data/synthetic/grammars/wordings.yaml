ask_above: trên {the_quote} ghi gì
ask_address: địa chỉ {noun} {the_name} ở đâu
ask_after: sau {the_quote} ghi gì
ask_author: tác giả là ai
ask_before: trước {the_quote} ghi gì
ask_below: dưới {the_quote} ghi gì
ask_branch: branch
ask_brand: brand
ask_carrier: carrier
ask_cod: cod
ask_contents: contents
ask_date: date
ask_destination: destination
ask_discount: discount
ask_distance: distance
ask_district: district
ask_email: email
ask_event: event
ask_facebook: facebook
ask_fax: fax
ask_first_line: first_line
ask_forbidden: forbidden
ask_founded: founded
ask_genre: genre
ask_goods: bán những gì
ask_hours: mở cửa lúc mấy giờ
ask_house_number: house_number
ask_illustrator: illustrator
ask_item: món nào giá {the_price}
ask_largest: largest
ask_last_line: last_line
ask_limit: limit
ask_name: '{noun} này tên gì'
ask_off_topic: trời có mưa không
ask_owner: owner
ask_parent: parent
ask_phone: số điện thoại {noun} {the_name}
ask_price: '{the_item} giá bao nhiêu'
ask_province: province
ask_publisher: nhà xuất bản nào
ask_recipient: recipient
ask_recipient_address: recipient_address
ask_recipient_phone: recipient_phone
ask_road: road
ask_sender: sender
ask_sender_address: sender_address
ask_sender_phone: sender_phone
ask_series: series
ask_slogan: slogan
ask_street: street
ask_subtitle: subtitle
ask_text: biển ghi gì
ask_title: tên sách là gì
ask_tracking_code: tracking_code
ask_trade: '{noun} {the_name} bán gì'
ask_translator: ai dịch
ask_volume: volume
ask_ward: ward
ask_website: website
ask_weight: weight
ask_wifi: wifi
noun: cửa hàng
question: '{core}'
the_item: trà sữa
the_name: ''
