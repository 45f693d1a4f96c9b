# Gates, banners, warnings and notices. The settings are explained in shop.yaml.
flush_left: 0.05
close_up: 0.12
clutter: [[], [stray], [stray, stray, stray], [stray, shop], [notice, stray]]
may_lack: [phone, phone, phone, address, address, hours, hours, website, email, only_price]
may_also_lack: [date, time, opens, closes, district, founded, owner]
never_has: [title, author, publisher, translator]
rules:
  noun: nơi | địa điểm | cơ quan | đơn vị
  board: >-
    [mid~ «parent {parent}»] // <2*huge~ «name {type} {proper}»|big~ «name {type} ;; huge~ {proper}»> // [{details}] //
    [{aside}]
  parent: >-
    UBND <quận {quarter}|tỉnh {region}|thành phố {town}> | Ủy ban nhân dân huyện {locality} | Sở <Y tế|Giáo dục và Đào
    tạo|Văn hóa và Thể thao> {region}
  type: Nhà văn hóa
  proper: 3*{locality} | {town} | {quarter} | {syllable} {syllable}
  details: 2*small~ {address_line} | 2*small~ {address_line} <-|&&|//> {phone_line} | small~ {phone_line}
  aside: >-
    small~ {hours_line} | exact~ {website_line} | small~ «slogan {phrase}» | small~ <Kính chào quý khách|Welcome to
    {english}|{english} {english}>
  issuer: "{parent} | Ban quản lý [chợ {locality}] | Công an phường {locality} | Đoàn thanh niên xã {locality}"
themes:
  - weight: 2
    noun: 3*trường | ngôi trường | trường học
    type: Trường <Tiểu học|THCS|THPT|Mầm non|Trung học cơ sở|Trung học phổ thông|Đại học|Cao đẳng>
    proper: 3*{person} | 2*{locality} | {poetic} | {town}
  - weight: 2
    noun: 3*chợ | khu chợ | ngôi chợ
    board: >-
      huge~ «name Chợ [đêm|nổi|hoa] {proper}» // [{details}] // [{aside}] | big~ «name Chợ ;; huge~ {proper}» // [mid~
      Cổng số {1-6}|mid~ Market]
  - noun: 2*chùa | ngôi chùa | đền | ngôi đền | di tích | nơi | nhà thờ | đình
    parent: Giáo hội Phật giáo Việt Nam | Ban quản lý di tích {town}
    type: 3*Chùa | Đền | Đình | Miếu | Thiền viện | Nhà thờ | Lăng
  - weight: 2
    noun: cơ quan | đơn vị | trụ sở | nơi | tòa nhà
    type: >-
      Ủy ban nhân dân <phường|xã|quận> | Công an <phường|huyện> | Bưu điện | Nhà văn hóa | Tòa án nhân dân | Thư viện |
      Chi cục thuế | Điện lực | Kho bạc
  - noun: bệnh viện | cơ sở y tế | nơi
    type: Bệnh viện [đa khoa|nhi|mắt] | Trạm y tế [xã|phường] | Trung tâm y tế
  - weight: 2
    noun: nơi | địa điểm | khu | công trình | công viên | bảo tàng | nhà ga | bến xe | siêu thị | ngân hàng
    type: >-
      Công viên | Bảo tàng | Ga | Bến xe | Khu du lịch | Làng | Khu phố văn hóa | Sân vận động | Siêu thị | Ngân hàng |
      Chung cư | Phố đi bộ
  - weight: 4
    board: "[small~ {issuer}] // message~ «text {banner}» // [small~ {phone_line}|small~ {english} {english}]"
    banner: >-
      3*{phrase} | <Toàn dân|Mọi người|Nhân dân phường {locality}|Tuổi trẻ {town}> <tích cực|chung tay|quyết tâm|đoàn
      kết> {deed} | [Hãy] {deed} <là trách nhiệm của mọi người|vì {ideal}|> | Chúc mừng năm mới [{2015-2030}] | <Chào
      mừng quý khách đến với|Hẹn gặp lại tại> {town} | An toàn là trên hết | Tiên học lễ - Hậu học văn
    deed: >-
      bảo vệ môi trường | giữ gìn vệ sinh chung | phòng cháy chữa cháy | xây dựng nông thôn mới | chấp hành luật giao
      thông | phòng chống dịch bệnh | tiết kiệm điện | xây dựng nếp sống văn minh | hiến máu nhân đạo
  - weight: 3
    board: >-
      [small~ {issuer}] // message~ «text <Nhiệt liệt chào mừng|Chào mừng|> «event {event}»» // [mid~ [Ngày|Thời
      gian:|{town}, ngày] «date {date}»] // [small~ <Địa điểm:|Tại> «address {address}»]
    event: >-
      <Lễ hội|Hội chợ|Ngày hội|Triển lãm|Liên hoan|Hội thi> <hoa xuân|ẩm thực|sách|du lịch|văn hóa|{locality}>
      [{2010-2029}|lần thứ {1-20}] | Đại hội <đại biểu|thể dục thể thao|công đoàn> {town} | Lễ <khai giảng năm học
      mới|khánh thành|khai trương|kỷ niệm {1-9}0 năm thành lập> | Ngày <Nhà giáo Việt Nam|Quốc khánh|Quốc tế phụ nữ>
  - weight: 4
    board: >-
      3*message~ «text [Khu vực] <4*Cấm|Nghiêm cấm|Không|Vui lòng không> «forbidden {misdeed}»» // [small~ <No entry|Xin
      cảm ơn|Vi phạm phạt {1-9}00.000đ|{issuer}>] | 3*message~ «text {warning}» // [small~ <Xin cảm ơn|Thank
      you|{issuer}>]
    misdeed: >-
      đổ rác [tại đây] | hút thuốc | đỗ xe [trước cửa] | đậu xe | họp chợ | câu cá | tắm | quay phim, chụp ảnh | bán
      hàng rong | lửa | giẫm lên cỏ | dán quảng cáo | xả rác bừa bãi | leo trèo
    warning: >-
      [Chú ý|Nguy hiểm|Cảnh báo] <công trường đang thi công|có điện|nước sâu|sàn trơn|chó dữ|đoạn đường hay xảy ra tai
      nạn> | [Vui lòng|Xin|Đề nghị] <đeo khẩu trang|xếp hàng|giữ im lặng|bỏ rác đúng nơi quy định|tắt máy, dắt xe|để
      giày dép bên ngoài|đi chậm> | Lối <thoát hiểm|ra|vào|đi bộ> | <Khu vực|Nơi|Quầy|Điểm> <để xe|bán vé|thu ngân|đón
      khách|lễ tân|chờ> | Nhà vệ sinh | Không phận sự miễn vào
  - weight: 3
    board: >-
      2*message~ «text {offer}» // [mid~ Giá: «only_price {1-25} <triệu|tỷ|triệu/tháng>»] // big~ {phone_line} //
      [small~ {address_line}] | big~ Thông báo // body~ «text {news} [từ] ngày «date {date}»» // [small~ {phone_line}]
      // [small~ <Trân trọng|Xin cảm ơn|{issuer}>]
    offer: >-
      <Cho thuê|Bán|Cần bán|Sang> <nhà|nhà nguyên căn|mặt bằng|đất|phòng trọ|quán> [chính chủ|giá rẻ] | <Tuyển|Cần
      tuyển> <nhân viên|bảo vệ|thợ may|phục vụ|tài xế> [nam nữ] | Khoan cắt bê tông | Nhận dạy kèm
    news: >-
      <Cửa hàng|Quán|Công ty|Nhà trường|Chúng tôi> <tạm nghỉ|nghỉ Tết|mở cửa trở lại|chuyển địa điểm|tạm ngừng hoạt
      động> | Tạm ngừng cấp <điện|nước>
