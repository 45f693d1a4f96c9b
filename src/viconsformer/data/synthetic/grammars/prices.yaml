# Menus, price lists and price tags. The settings are explained in shop.yaml.
flush_left: 0.25
close_up: 0.45
clutter: [[], [], [stray], [stray, stray]]
may_lack: [phone, phone, address, address, hours, website, wifi]
may_also_lack: [name, opens, closes, discount, email]
never_has: [title, author, publisher, translator]
rules:
  noun: quán | cửa hàng | tiệm
  board: >-
    6*{head} // {rows} // [{rows}] // [{rows}] // {foot} | {head} // {pair} // {pair} // [{pair}] // [{pair} // {pair}]
    // {foot} | 2*{tag}
  head: 3*huge~ {heading} | 3*big~ [Quán|Tiệm] «name {business}» // [big~ {heading}] | 1*
  heading: Bảng giá | Menu | Thực đơn
  rows: "{=row} // {=row} // [{=row}]"
  row: >-
    5*list~ {=bullet} {item} :: {amount} | 3*list~ {=bullet} {item}{=leader} {amount} | list~ {item} ;; mid~ {amount}
  pair: "small~ {item} :: {amount} && small~ {item} :: {amount}"
  bullet: 6* | - | •
  leader: "<3*|:| -| .....>"
  item: "«item# {ware}»"
  amount: "«price# {=price}»"
  tag: >-
    [mid~ <Khuyến mãi|Giá sốc|Hôm nay|Đặc biệt>] // big~ «trade {item}» // huge~ [Giá:|Chỉ] «only_price {amount}» //
    [tiny~ 893{1000000000-9999999999}]
  foot: >-
    5* | 2*small~ {phone_line} | small~ {address_line} // [small~ {phone_line}] | small~ {hours_line} | small~ <Chúc quý
    khách ngon miệng|Giá đã gồm VAT|Xin cảm ơn|Giao hàng tận nơi>
themes:
  - weight: 3
    ware: >-
      3*<Phở|Bún|Miến|Mì|Hủ tiếu|Cháo|Bánh canh> <bò|gà|tái|nạm|cá|chả|giò heo|hải sản|đặc biệt|thập cẩm|cua> |
      2*<Cơm|Xôi|Bánh mì> <sườn|gà|trứng|thịt nướng|chả|pate|xá xíu|ốp la|chiên> | 2*<Gà|Bò|Mực|Tôm|Ốc|Ếch|Cá|Đậu hũ|Rau
      muống> <nướng|hấp|xào tỏi|chiên giòn|rang muối|luộc|sốt me> | Lẩu <Thái|dê|nấm> | <Trà đá|Quẩy|Khăn lạnh|Nem
      rán|Gỏi cuốn|Khoai tây chiên>
  - weight: 2
    ware: >-
      2*Cà phê <đen|sữa|muối|đá|trứng|cốt dừa> | 3*<Sinh tố|Nước ép|Trà|Kem|Sữa chua|Soda> {fruit} | Trà sữa <trân
      châu|matcha|truyền thống|khoai môn> | <Bạc xỉu|Cacao|Latte|Espresso|Nước suối|Nước mía|Bia|Chè thái|Pepsi>
    fruit: cam | chanh | đào | dâu | xoài | bơ | dừa | vải | ổi | táo | dưa hấu | chanh dây
  - heading: Bảng giá [dịch vụ] | Giá vé
    ware: >-
      <Cắt tóc|Gội đầu|Uốn|Nhuộm> [nam|nữ] | <Rửa|Giữ|Vá> <xe máy|ô tô|xe đạp> | Thay nhớt | Vé <người lớn|trẻ em|sinh
      viên> | Phòng <đơn|đôi> | Giặt <sấy|chăn> | In màu | Ép plastic
  - heading: Bảng giá [hôm nay] | Khuyến mãi
    ware: >-
      3*<Cam|Xoài|Táo|Nho|Cà chua|Khoai lang|Bưởi|Gạo|Dưa leo|Bắp cải|Sầu riêng> [{town}|Mỹ|loại 1] | Thịt <heo|bò|ba
      chỉ> | <Sữa tươi|Dầu ăn|Nước mắm|Bột giặt|Áo thun|Quần jean|Giày> [{latin}] | {syllable} {syllable}
