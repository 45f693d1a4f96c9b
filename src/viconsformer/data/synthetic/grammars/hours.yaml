# Boards of opening hours. The settings are explained in shop.yaml.
flush_left: 0.25
close_up: 0.45
clutter: [[], [], [stray], [stray, stray]]
may_lack: [name, phone, phone, address, address, day_off, day_off, lunch_break, website, email, only_price]
never_has: [title, author, total, expiry]
rules:
  noun: nơi | cửa hàng | phòng khám | cơ quan | văn phòng
  board: "<2*big~ {premises} «name {business}»|> // big~ {heading} // {times} // {rest} // {foot}"
  premises: Phòng khám | Nha khoa | Thư viện | Bưu cục | Nhà hàng | Bể bơi | Cửa hàng | Phòng giao dịch
  heading: Giờ mở cửa | Giờ làm việc | Thời gian <làm việc|phục vụ|hoạt động> | Lịch khám | Opening hours
  times: >-
    4*{weekdays} // {weekend} | 2*{weekdays} // {saturday} // {sunday} | 3*{morning} // {afternoon} // [{evening}] |
    2*mid~ «hours {=whole_day}» // [mid~ Nghỉ trưa[:] «lunch_break 11h30 - 13h[30]»] | 2*table~ <Mở cửa|Open>: :: «hours
    «opens {=early}» // table~ <Đóng cửa|Close>: :: «closes {=late}»»
  weekdays: "table~ «days# <Thứ 2 - Thứ 6|Thứ Hai - Thứ Sáu|T2 - T6|Ngày thường>»{=colon} :: {open}"
  weekend: "table~ «days# <Thứ 7 - Chủ nhật|Cuối tuần|Thứ Bảy|T7 - CN>»{=colon} :: {open}"
  saturday: "table~ «days# <Thứ 7|Thứ Bảy>»{=colon} :: {open}"
  sunday: "table~ «days# <Chủ nhật|Ngày lễ>»{=colon} :: {open}"
  morning: "table~ «days# <Sáng|Buổi sáng>»{=colon} :: «day_hours# {=early} - 11{=minutes}»"
  afternoon: "table~ «days# <Chiều|Buổi chiều>»{=colon} :: «day_hours# {13-14}{=minutes} - {16-17}{=minutes}»"
  evening: "table~ «days# <Tối|Buổi tối>»{=colon} :: «day_hours# 18{=minutes} - {20-22}{=minutes}»"
  open: «day_hours# {=whole_day}»
  whole_day: 3*{=early} - {=late} | {=early} đến {=late}
  early: "{6-9}{=minutes}"
  late: "{16-23}{=minutes}"
  minutes: "h<00|30> | :<00|30> | h[30]"
  colon: ": | "
  rest: "2* | mid~ <Nghỉ|Đóng cửa|Ngày nghỉ:> «day_off <Tết Nguyên đán|ngày {1-28} hàng tháng|mùng 1 và ngày rằm|thứ <Ba|Tư> cuối tháng>»"
  foot: "[small~ {phone_line}] // <2*|small~ {address_line}> // <4*|exact~ {website_line}>"
