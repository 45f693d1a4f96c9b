# Menus with sections, in one column or two. The settings are explained in shop.yaml.
flush_left: 0.25
close_up: 0.85
clutter: [[], [], [], [stray]]
may_lack: [name, name, phone, phone, address, address, hours, opens, closes, website, email, wifi, discount, facebook]
never_has: [title, author, total, expiry]
rules:
  noun: 3*quán | nhà hàng | tiệm
  board: "{head} // {body} // {foot}"
  head: >-
    3*huge~ <Menu|Thực đơn|Bảng giá> | 4*big~ [Quán|Nhà hàng|Tiệm] «name {business}» // [mid~ <Menu|Thực đơn>] | 2*
  body: >-
    5*{section} // [{section}] | 3*{column} && {column} | {column} && {column} // {column} && {column} |
    {group} // {group} // [{group}] | section~ {course} // sized_dish~ :: M :: L // {sized} // {sized} // {sized} // [{sized} // {sized}] // [{sized}]
  section: "<3*section~ {course}|> // {=row} // {=row} // {=row} // [{=row}] // [{=row} // {=row}] // [{=row} // {=row} // {=row}]"
  row: >-
    8*dish~ {=bullet} {item} :: {amount} | 2*dish~ {=bullet} {item} ...... :: {amount} | 2*list~ {=bullet} {item}{=leader} {amount} |
    2*dish~ {=bullet} {item} :: {amount} // dish_note~ {=note} | dish~ {item} // dish~ {amount} | dish~ {amount} :: {item} |
    dish~ {item} // dish_note~ {=note} :: {amount} | narrow_dish~ {item} :: : {amount} | dish~ {item} ({filling}, {filling}) :: {amount}
  # Pictures of dishes side by side, each with its name and price beneath it.
  group: "{tile} && {tile} [&& {tile}]"
  tile: "narrow_dish~ {item} ;; narrow_dish~ {amount}"
  note: "({filling}, {filling}, {filling}) | <Grilled|Fried|Steamed|Fresh|Iced> <beef|chicken|pork|fish|tea|rice> [with <lime|garlic|egg|milk>]"
  column: "<3*section~ {course}|> ;; {cell} ;; {cell} ;; {cell} ;; [{cell}] ;; [{cell} ;; {cell}] ;; [{cell} ;; {cell}]"
  cell: "narrow_dish~ {=bullet} {item} :: {amount}"
  sized: "sized_dish~ {item} :: «small_price# «price# {15-34}{=thousand}»» :: «large_price# {35-65}{=thousand}»"
  thousand: k | K | .000 | 1*
  bullet: 6* | - | • | 3*{#}.
  leader: "<:| -| .....>"
  item: «item# {ware}»
  amount: «price# {=price}»
  price: >-
    4*{=figure}.000 | 3*{=figure}.000đ | 3*{=figure}k | 3*{=figure}K | 3*{=figure} | 2*{=figure},000 | {=figure}000 |
    {=figure}.000 <đ|VNĐ> | 4*{=figure}{=unit_sign}/<phần|đĩa|kg|ly|tô|con|cái|hộp|suất|100g|{2-9} cây> [vnđ]
  unit_sign: k | .000đ | .000
  figure: "{10-69} | {1-9}<0|5> | {1-19}<0|5|9> | {6-45}<0|9>"
  foot: >-
    5* | 2*small~ {phone_line} | 2*small~ {address_line} // [small~ {phone_line}] // [exact~ {extra_contact}] | exact~
    {extra_contact} | small~ <Chúc quý khách ngon miệng|Giá chưa gồm VAT|Nhận đặt tiệc|Phụ thu ngày lễ> | small~ Giảm
    «discount {1-4}0%» <khi mang về|cho sinh viên|ngày khai trương>
themes:
  - weight: 3
    course: Món <chính|nướng|xào|hấp|nhậu|thêm|nước> | Hải sản | Điểm tâm | Ăn vặt | Đặc sản
    ware: "{menu_item} | {food}"
    menu_item: "{food}"
  - weight: 2
    course: Thức uống | Giải khát | Drinks | Tráng miệng | Best seller | Món mới
    ware: "{menu_item} | 2*{drink}"
    menu_item: "{drink}"
  # One main ingredient, so that the dishes differ in a word or two.
  - course: Món ngon | Đặc biệt | Gọi món
    ware: "{=main} {cooking} | {=base} {filling}"
    main: Gà | Bò | Dê | Vịt | Ếch | Tôm | Mực | Ốc
    base: Phở | Bún | Cơm | Cháo | Lẩu | Mì
