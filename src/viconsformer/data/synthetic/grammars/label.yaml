# Product labels. The settings are explained in shop.yaml. figures.py gives `first_day` and `last_day`.
flush_left: 0.55
close_up: 0.7
clutter: [[], [], [stray], [stray, stray]]
may_lack: [expiry, expiry, expiry, made, made, made, net_weight, ingredients, origin, maker, storage, usage, batch, only_price, phone,
           address, website]
never_has: [title, author, hours, total]
rules:
  noun: 3*sản phẩm | hãng | nhà sản xuất
  board: >-
    3*{head} // {facts} // {dates} // {source} | 2*{head} // {dates} // {facts} // {source} | 2*{head} // {facts} //
    {source} // {dates} | {head} // {size} // {dates} | {head} // {nutrition} // {dates}
  head: >-
    [logo~ «make {label_brand}»] // <huge|big>~ «product {grocery}» // [small~ {claim}] | big~ «product {grocery}» //
    huge~ «make {label_brand}» | body~ <Tên sản phẩm:|Sản phẩm:> «product {grocery} [{latin}]»
  label_brand: "{latin} | {lucky} {lucky} | {english}<food|milk|farm>"
  claim: 100% tự nhiên | Không chất bảo quản | Hàng Việt Nam chất lượng cao | Công thức mới | {phrase}
  facts: "[body~ {made_of}] // {size} // [body~ {keeping}] // <2*|body~ {using}> // <4*|mid~ Giá: «only_price {10-450}.000đ»>"
  size: "2*body~ <Khối lượng tịnh:|KLT:|Trọng lượng:|Thể tích thực:|Net weight:|Net:> «net_weight {pack_size}» | mid~ «net_weight {pack_size}» | 1*"
  made_of: "<3*Thành phần:|Nguyên liệu:|Ingredients:> «ingredients {stuff}, {stuff}[, {stuff}][, {stuff} ({1-40}%)]»"
  stuff: nước | đường | muối | bột mì | sữa bột | dầu thực vật | hương liệu | tỏi | ớt | đậu nành | trứng | bơ | mạch nha | {fruit_name}
  keeping: >-
    <Bảo quản:|Hướng dẫn bảo quản:|HDBQ:> «storage <nơi khô ráo, thoáng mát|tránh ánh nắng trực tiếp|ở nhiệt độ {2-4} -
    {6-8}°C|trong ngăn mát tủ lạnh|đậy kín sau khi mở>»
  using: >-
    <Cách dùng:|Hướng dẫn sử dụng:|HDSD:> «usage <dùng trực tiếp|pha với {1-4}00 ml nước ấm|nấu chín trước khi ăn|ngon
    hơn khi dùng lạnh|ngày {1-3} lần sau bữa ăn>»
  nutrition: >-
    mid~ <Giá trị dinh dưỡng|Thông tin dinh dưỡng> // table~ «key# Năng lượng» :: «value# {40-520} kcal» // table~ «key#
    <Chất đạm|Protein>» :: {grams} // [table~ «key# Chất béo» :: {grams}] // [table~ «key# <Đường|Chất xơ>» :: {grams}] //
    [table~ «key# <Canxi|Natri|Sắt>» :: «value# {2-400} mg»]
  grams: «value# {0-40}[,{1-9}] g»
  any_key: Chất béo | Đường | Chất xơ | Canxi | Natri | Sắt | Kẽm | Vitamin <A|C|D>
  dates: >-
    5*body~ {made} // body~ {expiry} // [body~ {lot}] | 2*body~ {expiry} // body~ {made} | 2*body~ {made} && body~ {expiry}
    | body~ [{lot}] {made} [-] {expiry} | table~ {made_label} :: «made {first_day}» // table~ {expiry_label} :: «expiry
    {last_day}» | 2*body~ {made} // body~ {expiry_label} «expiry {3-36} <tháng|ngày> [kể từ ngày sản xuất]» | 2*body~
    {made} // [body~ {lot}] | 2*body~ {expiry} // [body~ {lot}] | 2*
  made: "{made_label} «made {first_day}»"
  expiry: "{expiry_label} «expiry {last_day}»"
  made_label: "5*NSX: | 3*Ngày sản xuất: | NSX | Ngày SX: | MFG: | Ngày đóng gói: | Sản xuất ngày"
  expiry_label: "5*HSD: | 3*Hạn sử dụng: | HSD | Hạn dùng: | EXP: | Sử dụng trước: | Best before: | Ngày hết hạn:"
  lot: "<Số lô:|Lô SX:|Lot:> «batch {letter}{1000-99999}»"
  source: >-
    [body~ <Sản xuất bởi:|Nhà sản xuất:|Sản xuất tại:|Sản phẩm của> «maker {company}» // [small~ {address_line}]] //
    [body~ <Xuất xứ:|Made in|Nước sản xuất:> «origin <3*Việt Nam|Thái Lan|Hàn Quốc|Nhật Bản|Úc|Malaysia>»] // <2*|small~
    {phone_line}> // <4*|exact~ {website_line}> // <3*|tiny~ 893{1000000000-9999999999}>
