# Parcel labels. The settings are explained in shop.yaml.
flush_left: 0.95
close_up: 0.8
clutter: [[], [], [stray]]
may_lack: [cod, weight, sender_phone, contents]
never_has: [title, author, publisher, hours]
rules:
  noun: đơn hàng
  board: >-
    {head} // {parties} // [small~ <Nội dung hàng:|Hàng hóa:|Sản phẩm:> «contents {ware}», SL: {1-5}] // {sums} //
    [tiny~ {note}]
  head: "{carrier} && {code} | {carrier} // {code} // [big~ {letter}{letter}-{10-99}-{01-30}]"
  carrier: big~ «carrier <{english}|{lucky} {lucky}|{letter}{letter}{letter}> <Express|Post|Logistics>»
  code: mid~ <3*Mã vận đơn:|Mã VĐ:|Số hiệu:|> «tracking_code {letter}{letter}[VN]{100000000-9999999999}»
  parties: 3*{sender} // {recipient} | {recipient} // {sender} | {sender} && {recipient}
  sender: >-
    body~ <Từ:|Người gửi:|Bên gửi:> «sender <{person}|Shop {business}>» [;; body~ <SĐT:|ĐT:|> «sender_phone {mobile}»]
    ;; body~ [Địa chỉ:] «sender_address {address}»
  recipient: >-
    body~ <Đến:|Người nhận:|Bên nhận:> «recipient {person}» <-|;; body~ SĐT:|;; body~ ĐT:> «recipient_phone {mobile}» ;;
    body~ [Địa chỉ:] «recipient_address {address}»
  sums: 3*{weight} <//|&&> {cod} | 2*{cod} <//|&&> {weight} | {weight} | {cod}
  weight: small~ <Khối lượng:|Trọng lượng:|KL:> «weight <{1-9}{0-9}0 g|{0-12},{1-9} kg|{1-20}kg>»
  cod: mid~ <Tiền thu hộ:|COD:|Thu người nhận:> «cod {20-990}.000<đ| VND|>»
  ware: Áo thun | Giày thể thao | Sách | Ốp lưng | Mỹ phẩm | Tai nghe | Đồ chơi | Bình giữ nhiệt | Trà khô | Balo
  note: "Cho xem hàng, không thử | Hàng dễ vỡ, xin nhẹ tay | Chữ ký người nhận | Ngày đặt hàng: {date}"
