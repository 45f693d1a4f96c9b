# Shop signs. Every kind of picture has these settings:
#   flush_left, close_up: the probabilities of left-aligned text, and of a photo that the board fills
#   clutter: the sets of boards that may hang nearby
#   may_lack, never_has: fields to ask for in vain, of this subject and of quite another
#   may_also_lack: more of the former, for extended questions
#   themes: sets of rules, of which each board takes one
flush_left: 0.1
close_up: 0.1
clutter: [[], [stray], [stray, stray, stray], [shop], [shop, stray], [shop, shop, stray], [notice, stray], [street, stray]]
may_lack: [phone, phone, phone, address, address, address, hours, hours, website, email, price, only_price, discount, owner, facebook, wifi, founded]
may_also_lack: [opens, closes, district, street, fax]
never_has: [title, author, author, publisher, translator]
rules:
  noun: 3*{own_noun} | 3*cửa hàng | tiệm | cửa tiệm | quán | shop | cửa hiệu
  own_noun: cửa hàng
  board: 9*{top} // {head} // {middle} // {contact} // {foot} | {contact} // {head} // {middle} // {foot}
  top: >-
    14* | small~ <Kính chào quý khách|Welcome|Xin kính mời> | logo~ {brand} | small~ {extra} | small~ {english} {english}
  head: >-
    10*{heading} | 2*logo~ «brand {brand}» && {heading} | {heading} && logo~ «brand {brand}» | 2*{heading} &&
    {goods_column} | logo~ {house} && {heading}
  heading: >-
    9*<big|mid>~ {trade_line} ;; huge~ {name} | 5*<huge|big>~ {trade_line} {name} | 2*huge~ {name} ;; <mid|big>~ «trade
    {trade}» | 2*huge~ {name} | 2*mid~ {premises} ;; huge~ {name} | huge~ «trade {trade}» ;; big~ {name} | mid~
    {premises} {name} ;; huge~ «trade {trade}» | huge~ «trade {trade}» | mid~ {premises} ;; big~ «trade {trade}» ;;
    huge~ {name}
  trade_line: 3*«trade {trade}» | {premises} «trade {trade}»
  premises: 4*Cửa hàng | Tiệm | Đại lý | Cơ sở | Shop | Hệ thống | Trung tâm | DNTN
  name: "«name {business}»"
  middle: 5* | 6*{goods_lines} | 2*<small|mid>~ {motto} | {goods_lines} // small~ {motto}
  goods_lines: >-
    5*<mid|small>~ [Chuyên:|Chuyên|Nhận:|Chuyên cung cấp:|Bán sỉ & lẻ:|Phục vụ:|Có bán:] «goods {good}{=joiner}
    {good}[{=joiner} {good}][{=joiner} {good}]» | mid~ «goods {good}{=joiner} {good}{=joiner} {good} ;; mid~
    {good}{=joiner} {good}» | {goods_column}
  goods_column: list~ {=bullet} «goods {good}» ;; list~ {=bullet} «goods {good}» [;; list~ {=bullet} «goods {good}»]
  joiner: "<3* -|2*,| •>"
  bullet: 4* | - | • | *
  motto: >-
    4*«slogan {phrase}» | <Kính chào quý khách|Hân hạnh phục vụ|Giao hàng tận nơi|Bảo hành chu đáo|Sỉ và lẻ|Hàng chính
    hãng|Có chỗ để xe|Nhận đặt tiệc>
  contact: >-
    4* | 5*small~ {address_line} // <small|mid>~ {phone_line} | 5*small~ {address_line} <3*-|*|•|> {phone_line} |
    2*small~ {address_line} && small~ {phone_line} | 3*<small|mid>~ {address_line} | 3*<small|mid|big>~ {phone_line} |
    mid~ {phone_line} // small~ {address_line} | tiny~ {address_line} // tiny~ {phone_line} [- Fax: «fax {landline}»] |
    small~ <CS|CN|Cơ sở >{1-3}: «address {address}» // small~ {phone_line}
  foot: >-
    10* | 3*small~ {hours_line} | 2*exact~ {website_line} | exact~ {email_line} [<-|*> {website_line}] | exact~
    {hours_line} && exact~ {website_line} | exact~ <Facebook:|FB:|Fanpage:> «facebook <{business}|fb.com/{handle}>» |
    exact~ <Pass wifi:|Mật khẩu wifi:|Wifi:> «wifi {handle}{10-999}» | tiny~ <MST:|GPKD:|Số ĐKKD:>
    0{100000000-499999999} | mid~ <Giảm giá|Sale|Khuyến mãi|Giảm đến|Sale up to> «discount {1-7}0%» |
    mid~ <Đồng giá|Giá chỉ|Chỉ từ|Giá:> «only_price {price}»
  extra: >-
    <Chi nhánh|Cơ sở|CN> «branch <{1-9}|{quarter}|{town}>» | <Since|Từ năm|Est.|Thành lập năm> «founded {1950-2023}» |
    <Chủ cơ sở:|Phụ trách:|BS.|DS.> «owner {person}»
themes:
  - weight: 4
    own_noun: 3*quán | quán ăn | nhà hàng | tiệm ăn | hàng
    premises: 3*Quán | Quán ăn | Nhà hàng | Đặc sản | Tiệm | Bếp
    trade: >-
      4*{good} [gia truyền|bình dân|{town}] | {good} <-|&> {good} | Quán ăn | Nhà hàng | Quán nhậu | Ăn vặt | Bia hơi |
      Lẩu & nướng | Cơm chay
    good: >-
      Phở [bò|gà|cuốn] | Bún <bò|bò Huế|chả|riêu|cá|ốc|mắm|đậu mắm tôm|thịt nướng> | Cơm <tấm|gà|niêu|rang|văn
      phòng|sườn> | Bánh <mì|xèo|cuốn|canh|bao|khọt|tráng trộn|bèo> | Hủ tiếu [Nam Vang|mực] | Mì <Quảng|cay|xào> | Lẩu
      <dê|bò|Thái|mắm|gà> | Cháo <lòng|vịt|ếch> | <Gà|Vịt|Heo|Dê|Bò> <quay|nướng> | Hải sản | Ốc | Xôi | Nem nướng |
      Miến lươn | Bò né
  - weight: 2
    own_noun: 3*quán | quán <cà phê|cafe|nước> | tiệm
    premises: Quán | Tiệm | Cafe | Coffee
    trade: >-
      3*Cà phê [sân vườn|võng|rang xay] | 2*Cafe | 2*Coffee [& Tea] | Trà sữa | Milk Tea | Trà chanh | Giải khát |
      Bakery | {good}
    good: >-
      Sinh tố | Nước ép | Trà <đào|sữa|tắc> | Cà phê | Kem | Chè | Nước mía | Sữa chua | Điểm tâm | Bánh <ngọt|kem|sinh
      nhật>
  - own_noun: nhà thuốc | hiệu thuốc | tiệm thuốc
    premises: Nhà thuốc | Quầy thuốc | Hiệu thuốc
    trade_line: "«trade {trade}»"
    trade: 4*Nhà thuốc [tây] | Quầy thuốc | Thuốc <đông y|tây|nam> | Pharmacy
    good: Thuốc <tây|kê đơn|bổ> | Dụng cụ y tế | Thực phẩm chức năng | Dược mỹ phẩm | Sữa bột | Đo huyết áp
  - own_noun: phòng khám | nha khoa | cơ sở | trung tâm
    premises: Phòng khám | Trung tâm | Phòng khám chuyên khoa
    trade: >-
      3*Nha khoa [thẩm mỹ] | Đa khoa | Tai mũi họng | Thú y | Sản phụ khoa | Mắt kính | Da liễu | Y học cổ truyền
    good: Siêu âm | Xét nghiệm | Nhổ răng | Niềng răng | Nội soi | Khám tổng quát | Châm cứu | Tiêm phòng | Đo mắt
  - own_noun: tiệm | salon | spa | tiệm tóc
    premises: Tiệm | Salon | Viện | Beauty
    trade: >-
      Hair Salon | Cắt tóc [nam|nam nữ] | Hớt tóc | Barber Shop | Spa | Thẩm mỹ viện | Nail | Áo cưới | Massage | Studio
    good: >-
      Cắt | Uốn | Duỗi | Nhuộm | Gội đầu | Phun xăm | Nối mi | Chăm sóc da | Trang điểm cô dâu | Chụp ảnh | Triệt lông
  - own_noun: tiệm | gara | tiệm sửa xe | cửa hàng
    trade: >-
      Sửa xe [máy] | Sửa chữa <xe máy|ô tô|điện lạnh> | Rửa xe | Garage | Phụ tùng xe máy | Xe đạp điện | Cầm đồ | Mua
      bán xe máy
    good: Thay nhớt | Vá vỏ | Rửa xe | Bảo dưỡng | Sơn xe | Ắc quy | Lốp | Cứu hộ | Làm máy | Dán keo | Mũ bảo hiểm
  - weight: 2
    trade: >-
      2*Tạp hóa | Bách hóa [tổng hợp] | Siêu thị mini | Thực phẩm sạch | Hoa tươi | Văn phòng phẩm | Nhà sách | Đặc sản
      {town} | 3*{good}
    good: >-
      Bánh kẹo | Rượu bia | Nước ngọt | Gạo | Gas | Sữa | Trái cây | Rau củ quả | Đồ khô | Giò chả | Yến sào | Đồ chơi |
      Quà lưu niệm | Trà | Vé số | Cây cảnh
  - weight: 2
    own_noun: shop | cửa hàng | tiệm
    trade: >-
      2*Thời trang [nam|nữ|trẻ em|công sở] | Nhà may | Tiệm vàng | Vàng bạc đá quý | Fashion | Mẹ và bé | Giặt ủi |
      3*{good}
    good: >-
      Quần áo | Giày dép | Túi xách | Mỹ phẩm | Nước hoa | Đồng hồ | Áo dài | Veston | Trang sức | Phụ kiện | Vải | Chăn
      ga gối đệm | Đồ thể thao
  - weight: 2
    trade: >-
      Điện máy | Điện thoại [di động] | Vật liệu xây dựng | Điện nước | Nội thất | Cơ khí | Photocopy | Quảng cáo |
      3*{good} [- {good}]
    good: >-
      Sắt thép | Xi măng | Gạch men | Sơn nước | Nhôm kính | Cửa cuốn | Đồ gỗ | Camera | Máy tính | Laptop | Sim thẻ |
      Tủ lạnh | Máy giặt | Điện gia dụng | In ấn | Khắc dấu | Thiết bị vệ sinh | Inox
  - own_noun: khách sạn | nhà nghỉ | cơ sở
    trade_line: "«trade {trade}»"
    premises: Khách sạn | Hotel | Nhà nghỉ
    trade: Khách sạn | Nhà nghỉ | Hotel | Homestay | Karaoke | Nhà trọ | Gym | Bida
    good: Phòng máy lạnh | Cho thuê xe máy | Đặt tour | Phòng VIP | Giặt ủi | Vé máy bay
  - own_noun: 3*công ty | doanh nghiệp | văn phòng | đơn vị
    premises: Công ty <TNHH|cổ phần|CP|TNHH MTV|TNHH TM DV> | Cty TNHH | Văn phòng | Trung tâm
    trade_line: "{premises} «trade {trade}»"
    trade: >-
      Xây dựng | Vận tải | Du lịch | Bất động sản | Bảo hiểm | Công chứng | Luật sư | Ngoại ngữ | Xuất nhập khẩu | Tin
      học | Dược phẩm
    good: >-
      Tư vấn | Thiết kế | Thi công | Mua bán nhà đất | Ký gửi | Chuyển nhà | Đào tạo | Làm visa | Kế toán | Cho thuê kho
