# Till receipts. The settings are explained in shop.yaml. figures.py gives `rows`, `adjustment_rows`, `units`,
# `first_day` and the rules that end in _sum, so that they add up.
flush_left: 0.05
close_up: 0.75
clutter: [[], [], [], [stray]]
may_lack: [phone, address, address, purchase_time, purchase_date, total, receipt_number, table, cashier, customer, tax, tax_code, rebate,
           paid, change, change, payment, points, wifi, website, email, hours, fax]
never_has: [title, author, expiry, limit]
rules:
  noun: 3*cửa hàng | 2*quán | nơi bán | bên bán | tiệm | shop | đơn vị bán
  board: >-
    12*{head} // {heading} // {details} // {moment} // {more_details} // {items} // {sums} // {foot} | 3*{head} //
    {heading} // {details} // {more_details} // {items} // {sums} // {moment} // {foot} | {head} // {details} // {items}
    // {sums} // {foot} | {head} // {heading} // {moment} // {items}
  head: >-
    <4*|till_note~ <Welcome|Kính chào quý khách|{english}>|till_name~ {latin}> // till_name~ «name «seller {seller}»» // <5*|till_note~ {branch}> // <9*till_note~ {where}|>
    // <4*till_note~ {phone_line}|till_note~ Tel:|2*> // <6*|till_note~ {tax_line}|till_note~ {extra_contact}|till_note~ Fax: «fax {landline}»>
  branch: <CN|Chi nhánh|Cửa hàng> {locality} | {phrase} | {website_line}
  where: >-
    4*{address_line} | 2*[ĐC:|Địa chỉ:] «address {landmark}{=comma} {at_ward} ;; till_note~ {at_district}{=comma} {at_province}» |
    [Đ/c:] «address {landmark} {locality} {quarter}» | «address {at_street}{=comma} {at_ward}{=comma} ;; till_note~ {at_province}»
  landmark: >-
    2*{at_street} | <Thôn|Xóm|Ấp|Chợ|Phố|Ngã tư|KĐT|KCN> {locality} | Tổ {1-40}[,] Khu {1-12} | Tầng {1-5}[,] <TTTM|Tòa nhà> {latin}[,] {at_street}
  tax_line: "<MST:|Mã số thuế:|Tax code:> «tax_code {tax_number}»"
  heading: >-
    5*till_title~ <Hóa đơn bán hàng|Hóa đơn thanh toán|Phiếu tính tiền|Phiếu thanh toán|Hóa đơn bán lẻ|Phiếu tạm
    tính|Hóa đơn|Receipt|Biên lai> | 1*
  details: "3*till_line~ {number} | 2*till_line~ {number} :: {place} | till_line~ {place} | till_note~ {number} | 1*"
  number: >-
    <3*Số HĐ:|Số:|Mã HĐ:|Số phiếu:|Hóa đơn số:|Bill No:|Mã đơn:|Số GD:> «receipt_number <HD|HĐ|{letter}{letter}|#|2*>{000100-999999}[{100-999}]»
  place: "3*<Bàn:|Bàn số|Số bàn:|Table:> «table <3*{1-40}|{letter}{01-20}>» | <Quầy:|POS:|Ca:|Máy:> {01-12}"
  moment: >-
    4*till_line~ {day_label} {day} {hour} | 3*till_line~ {day_label} {day} :: <Giờ:|Giờ in:|Time:|> {hour} |
    till_line~ {day_label} :: {day} {hour} | till_note~ {hour} [-] {day} | 2*till_line~ {day_label} {day} |
    till_line~ {day_label} {day} // till_line~ Giờ vào: «time_in {06-11}:{00-59}» :: Giờ ra: «time_out «purchase_time {12-22}:{00-59}»» |
    2*till_line~ {day_label} {day} <{hour}|({hour})|- {hour}> :: {number} | till_line~ Giờ vào: {day} «time_in {06-11}:{00-59}» // till_line~
    Giờ <in|ra>: {day} «time_out «purchase_time {12-22}:{00-59}»» | till_note~ Ngày «purchase_date {01-28} tháng {01-12} năm {2015-2029}»
  day_label: "4*Ngày: | Ngày bán: | Thời gian: | Ngày in: | Date: | Ngày GD: | 2*"
  day: «purchase_date {first_day}»
  hour: "«purchase_time <3*{06-23}:{00-59}|2*{06-23}:{00-59}:{00-59}|{1-11}:{00-59} <AM|PM|CH|SA>>»"
  more_details: "3* | 3*till_line~ {staff} | till_line~ {staff} // till_line~ {client} | till_line~ {client}"
  staff: "<3*Thu ngân:|Nhân viên:|NV:|NVBH:|Cashier:> «cashier <{person}|{given}>»"
  client: "<Khách hàng:|KH:|Tên khách:> «customer <{person}|<Anh|Chị> {given}|Khách lẻ>»"
  items: "{=column_heads} // {rows}"
  item: «item# {ware}»
  counted: «quantity# {units}»
  each: «price# {unit_sum}»
  all: «line_total# {row_sum}»
  numbering: 4* | {#}. | {#}
  ware: 2*{menu_item} | 2*{drink} | 3*{grocery} [{latin}] [{pack_size}]
  menu_item: "{food}"
  seller: >-
    5*{business} | 3*<Siêu thị|Nhà hàng|Quán|Cửa hàng|Nhà sách|Tiệm bánh|Minimart|Nhà thuốc|Cà phê> {business} |
    2*<{english}|{latin}> <Coffee|Mart|Food|Tea|Bakery> | {company}
  thousands: "5*, | 5*."
  adjustment: 4*none | 2*discount | tax
  with_none: "2* | till_sum~ {subtotal}"
  with_discount: "till_sum~ {subtotal} // till_sum~ <Giảm giá|Chiết khấu|Khuyến mãi|Discount|Voucher>{=colon} :: «rebate [-]{adjustment_sum}»"
  with_tax: "till_sum~ {subtotal} // till_sum~ <VAT|Thuế GTGT|Tiền thuế|Thuế VAT>{=colon} :: «tax {adjustment_sum}»"
  subtotal: "<Tiền hàng|Tạm tính|Cộng tiền hàng|Tổng tiền hàng|Subtotal|Thành tiền>{=colon} :: «subtotal {goods_sum}»"
  colon: "2*: | "
  sums: "<3*|till_sum~ <Tổng số|Tổng SL|Tổng số lượng|Số mặt hàng>{=colon} :: {1-15}> // {adjustment_rows} // {total} // <2*{cash}|{card}|>"
  total: >-
    till_total~ <4*Tổng cộng|2*Tổng tiền|2*Tổng thanh toán|Thanh toán|Khách phải trả|Phải thu|Tổng|Total|Grand total|Cần
    thanh toán|Tổng tiền phải trả|Tổng tiền hàng|Thành tiền|T.Cộng|Tiền thanh toán|Tổng tiền T.Toán>{=colon} <5*::|> «total {due_sum}<6*|đ| đ| VND>»
  cash: >-
    till_sum~ <2*Tiền khách đưa|Khách đưa|Khách trả|Tiền khách trả|Tiền nhận|«payment Tiền mặt»|«payment Cash»>{=colon} :: «paid {paid_sum}» //
    <4*till_sum~ <Tiền thừa|Tiền thối|Tiền trả lại|Trả lại khách|Thối lại|Change>{=colon} :: «change {change_sum}»|>
  card: "till_sum~ <Hình thức TT|Phương thức|Thanh toán bằng>: :: «payment <Tiền mặt|Chuyển khoản|Thẻ|Visa|MoMo|QR>»"
  foot: >-
    <6*|till_sum~ <Điểm tích lũy|Điểm thưởng>: :: «points {1-900}»> // [till_note~ {small_print}] // <3*till_note~
    {thanks}|> // <4*|till_note~ <Pass wifi:|Wifi:> «wifi {handle}{10-999}»>
  thanks: Cảm ơn quý khách [và hẹn gặp lại] | Xin cảm ơn! | Thank you | Hẹn gặp lại quý khách
  small_print: >-
    Đổi trả hàng trong {2-30} ngày | Vui lòng kiểm tra hàng trước khi rời quầy | Giữ phiếu để được bảo hành | Phần mềm
    {latin} | {000000000000-999999999999}
# Each theme pairs a form of row with its heads.
themes:
  - weight: 3
    column_heads: "4*till_row~ <Tên hàng|Tên món|Mặt hàng|Sản phẩm> :: SL :: <Đơn giá|ĐG|Giá> :: <Thành tiền|T.Tiền|TT> | 1*"
    row: "till_row~ {=numbering} {item} :: {counted} :: {each} :: {all}"
  - weight: 2
    column_heads: "till_row~ <Mặt hàng/giá|Đơn giá> :: SL :: <Thành tiền|T.Tiền>"
    row: "till_line~ {=numbering} {item} // till_row~ {each} :: {counted} :: {all}"
  - column_heads: "till_row~ Tên hàng :: SL :: ĐVT :: <Đơn giá|Đ.Giá> :: Thành tiền"
    row: "till_line~ {=barcode} {item} // till_row~ :: {counted} :: <Cái|Hộp|Gói|Chai|Ly|Kg> :: {each} :: {all}"
    barcode: 893{1000000000-9999999999} | 1*
  - column_heads: "till_row~ Mặt hàng :: Đơn giá :: SL :: T.Tiền"
    row: "till_line~ {item} // till_row~ 893{100000-999999} :: {each} :: {counted} :: {all}"
  - column_heads: "till_row~ Tên hàng :: <Đơn giá|Giá> :: SL :: Tổng"
    row: "till_row~ {item} :: {each} :: {counted} :: {all}"
  - column_heads: "till_sum~ <Mô tả|Item> :: <Số tiền|Amount> | 1*"
    row: >-
      till_line~ {item} // till_sum~ {counted} x {each} :: {all} | till_sum~ {counted} {item} :: «price# {all}» |
      till_row~ {item} :: {counted} :: «price# {all}»
