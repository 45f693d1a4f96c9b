# Notices in whole sentences, advertisements and lists of facts. The settings are explained in shop.yaml.
# figures.py gives the two days.
flush_left: 0.6
close_up: 0.7
clutter: [[], [], [], [stray]]
may_lack: [phone, phone, reason, reason, contact, signer, fine, website, email, deadline]
never_has: [title, author, total, ingredients]
rules:
  noun: cửa hàng | công ty | nơi | đơn vị
  board: "{head} // {body} // {foot}"
  head: >-
    3*[small~ «issuer {office}»] // big~ <4*Thông báo|Thông báo khẩn|Lưu ý|Kính gửi quý khách> // [body~ Kính gửi: «audience {readers}»] |
    small~ «issuer {office}» && small~ Cộng hòa xã hội chủ nghĩa Việt Nam ;; small~ Độc lập - Tự do - Hạnh phúc // big~ Thông báo
  office: >-
    Ban quản lý <chung cư|tòa nhà|chợ|khu đô thị> {locality} | UBND <phường|xã> {locality} | Điện lực {quarter} | {company} |
    Trường <Tiểu học|THCS|Mầm non> {locality} | Trạm y tế {locality} | Tổ dân phố {1-40} | <Cửa hàng|Nhà hàng|Thư viện> {business}
  readers: "[toàn thể|quý] <cư dân|khách hàng|phụ huynh|nhân viên|sinh viên|bà con|tiểu thương> [<khu|tòa|lớp> {letter}{1-12}]"
  we: chúng tôi | cửa hàng | công ty | quán | nhà trường | văn phòng | phòng khám
  cause: >-
    <sửa chữa|bảo trì|nâng cấp|thay|vệ sinh|kiểm tra> <đường ống|lưới điện|hệ thống|trạm biến áp|bể nước|mặt bằng|máy chủ> | <mưa
    bão|dịch bệnh|gia đình có việc|kiểm kê hàng hóa|sự cố kỹ thuật|thi công đường|thời tiết xấu|hết hợp đồng thuê nhà>
  because: "<do|để|vì|nhằm|Lý do:> «reason {cause}»"
  short_day: 2*{01-28}/{01-12} | {1-28}/{1-12}/{2018-2029}
  hour: "{5-22}h[00|30] | {05-22}:<00|30> | {6-21} giờ [30]"
  day: "[{weekday}[,]] ngày «date <{first_day}|{short_day}>»"
  days: "từ [ngày] «date «start_date {first_day}» đến [hết] [ngày] «end_date {last_day}»»"
  hours: "[từ] «period «time {hour}» <đến|-> «end_time {hour}»»"
  foot: >-
    [body~ <Mọi thắc mắc xin liên hệ|Chi tiết liên hệ|Liên hệ:|Vui lòng gọi|LH:> {reach}] // [body~ <Trân trọng!|Xin cảm
    ơn.|Rất mong được thông cảm.>] // <3*|small~ <Trưởng ban|Giám đốc|Hiệu trưởng|Chủ tịch|Người ký:> // small~ «signer {person}»>
  reach: >-
    2*[số|SĐT|hotline] «phone {mobile}» | 2*«contact {someone}» <-|qua số|SĐT:|> «phone {mobile}» | «phone {mobile}» <gặp|-> «contact {someone}»
  someone: <anh|chị|cô|chú|ông|bà|thầy> {given}
  bullet: 3* | - | • | +
  colon: "5*: | 1*"
  any_value: "{1-999}[,{1-9}] <m|cm|kg|tháng|năm|ngày|người|%|triệu|lần> | {latin} | {letter}{letter}-{100-9999} | {price} | {poetic}"
themes:
  - weight: 4
    body: >-
      2*body~ <Sẽ|Khu vực sẽ|Tòa nhà sẽ|Xin thông báo> <tạm ngừng|tạm cắt|cắt|ngừng cung cấp> <điện|nước|thang máy|internet> {hours}
      {day} [{because}] // [body~ <Khu vực ảnh hưởng:|Phạm vi:|Khu vực:> «area {zone}»] | body~ <Về việc|V/v> <cúp|tạm ngưng cấp>
      <điện|nước> // body~ Thời gian: {hours}[,] {day} // [body~ <Khu vực:|Phạm vi:> «area {zone}»] // [body~ <Lý do:|Nguyên nhân:> «reason {cause}»]
    zone: <tòa|khu|block|dãy> {letter}[{1-9}] [và {letter}] | đường {road} | <phường|thôn|ấp> {locality} | tầng {1-9} đến tầng {10-30}
  - weight: 4
    body: >-
      2*body~ [<Do|Vì> «reason {cause}»,] {we} <tạm nghỉ|tạm đóng cửa|nghỉ|tạm ngừng hoạt động> {closed}. // [body~ {reopens}] |
      body~ {we} <nghỉ Tết|nghỉ lễ|nghỉ hè|nghỉ bán> {closed} [{because}] // [body~ {reopens}] | body~ Từ ngày «date «start_date
      {first_day}»» {we} <chuyển về|chuyển đến|dời sang> [địa chỉ mới:|địa chỉ|số] «new_address «address {address}»» [{because}]
    closed: 3*{days} | {day} | từ «date «start_date {short_day}»»
    reopens: >-
      2*<Mở cửa|Hoạt động|Làm việc|Bán|Đi học> [trở] lại [vào|từ] [ngày] «reopening {short_day}» | Ngày «reopening {short_day}» <khai
      trương|mở cửa lại|làm việc bình thường>
  - weight: 4
    body: >-
      body~ [Kính mời «audience {readers}» tham dự|Sẽ tổ chức|Kế hoạch] «event {meeting}» <vào lúc|lúc|từ> «time {hour}» {day} tại
      «venue {room}». // [body~ {bring}] | body~ <Nội dung:|Về việc|Lịch> «event {meeting}» // body~ Thời gian: <«time {hour}»|{hours}>[,] {day} //
      [body~ Địa điểm: «venue {room}»] // [body~ <Đối tượng:|Thành phần:|Dành cho> «audience {readers}»] // [body~ {bring}]
    meeting: >-
      họp <phụ huynh|cư dân|tổ dân phố|tổng kết> [đầu năm|cuối năm] | <tiêm chủng|khám sức khỏe|hiến máu> [đợt {1-5}] | <diễn tập chữa
      cháy|tổng vệ sinh|phun thuốc muỗi|thi học kỳ|phát quà Trung thu>
    room: <hội trường|phòng họp|sảnh|sân> <tầng {1-9}|{letter}{1-9}|lớn> | phòng {101-905} | <nhà văn hóa|trạm y tế> {locality}
    bring: "<Khi đi|Vui lòng|Đề nghị|Nhớ> <mang theo|đem theo|chuẩn bị> «papers {paper}[<,| và> {paper}]»"
    paper: căn cước công dân | thẻ bảo hiểm y tế | sổ tiêm chủng | giấy mời | thẻ sinh viên | khẩu trang | giấy khai sinh | {2-4} ảnh thẻ
  - weight: 3
    body: >-
      body~ [Từ ngày «date «start_date {first_day}»»,] <phí|tiền|mức phí> <gửi xe|quản lý|vệ sinh|dịch vụ|thuê sân> <là|sẽ là|tăng
      lên|:> «only_price {5-900}.000<đ| đồng>[/tháng]». // [body~ <Vui lòng|Đề nghị> <nộp|đóng|thanh toán|đăng ký> <trước|chậm nhất> ngày «deadline
      {last_day}» [tại «venue <văn phòng|quầy lễ tân|phòng {101-905}>»]] // [body~ <Quá hạn|Vi phạm> [sẽ] [bị] phạt «fine {1-9}<0|00>.000đ»]
  - weight: 5
    head: "<big|huge>~ «text <Cho thuê|Cần bán|Bán gấp|Sang nhượng> <nhà|phòng trọ|căn hộ|đất|mặt bằng>»"
    body: >-
      [body~ Diện tích{=colon} «floor_area {15-300}< m2|m2| m²>»] // [body~ <Giá|Giá thuê|Giá bán>{=colon} «only_price {1-25}[,{1-9}]
      <triệu|triệu/tháng|tỷ|tr>»] // {fact} // [{fact}] // [body~ {address_line}]
    fact: >-
      body~ {=bullet} «key# {any_key}»{=colon} «value# <{1-30}[ m| tháng| triệu]|Đông Nam|sổ hồng|đầy đủ|{3-9}k/số|miễn phí>»
    any_key: Hướng | Pháp lý | Số tầng | Phòng ngủ | Mặt tiền | Đặt cọc | Nội thất | Tiền điện | Tiền nước | Chỗ để xe | Hẻm
  - weight: 8
    noun: sản phẩm | máy | thiết bị
    head: "[logo~ «make {brand}»] // big~ <«product <Quạt điện|Nồi cơm điện|Máy lọc nước|Đèn LED|Áo thun|Ấm siêu tốc|Bình chữa cháy|Thuốc ho>»|Thông số kỹ thuật>"
    body: "{fact} // {fact} // {fact} // [{fact}] // [{fact} // {fact}]"
    foot: 2* | small~ {phone_line}
    fact: "3*body~ {=bullet} {pair} | table~ «key# {any_key}» :: «value# {any_value}»"
    pair: >-
      «key# Công suất»: «value# {5-2000}W» | «key# Điện áp»: «value# <220V|110V|12V>[ - 50Hz]» | «key# Bảo hành»: «value# {6-36} tháng» |
      «key# Kích thước»: «value# {10-90} x {10-90} cm» | «key# Chất liệu»: «value# <cotton|inox|nhựa ABS|gỗ sồi>» | «key# Màu sắc»:
      «value# <đen|trắng|xanh dương|đỏ>» | «key# <Model|Mã sản phẩm|Số đăng ký|Số seri>»: «value# {letter}{letter}-{100-99999}» | «key#
      <Size|Cỡ>»: «value# <M|L|XL|{28-44}>» | «key# Liều dùng»: «value# {1-3} viên/ngày» | 5*«key# {any_key}»: «value# {any_value}»
    any_key: >-
      Công suất | Điện áp | Bảo hành | Kích thước | Chất liệu | Tần số | Tốc độ | Độ ẩm | Nhiệt độ | Quy cách | Nồng độ | Chiều dài |
      Tải trọng | Sức chứa | Tiêu chuẩn | Phiên bản | Độ cồn | 8*{syllable} {syllable}
  - weight: 3
    noun: trung tâm | lớp học | khóa học
    head: "[small~ «issuer Trung tâm {business}»] // big~ <Tuyển sinh|Chiêu sinh|Mở lớp> «event <tiếng Anh|tiếng Nhật|bơi|guitar|lái xe|vẽ> [thiếu nhi|cơ bản]»"
    body: >-
      [body~ Khai giảng[:| ngày] «date «start_date {short_day}»»] // {fact} // [{fact}] // [body~
      <Đối tượng:|Dành cho> «audience <trẻ|học sinh|bé> từ {4-9} đến {10-18} tuổi»] // [body~ {address_line}]
    fact: >-
      body~ «key# Học phí»: «value# {1-9}.{1-9}00.000đ[/khóa]» | body~ «key# Lịch học»: «value# thứ <2, 4, 6|3, 5, 7>» | body~ «key# Sĩ
      số»: «value# {5-30} học viên» | body~ «key# Giáo viên»: «value# {person}» | body~ «key# Thời lượng»: «value# {8-60} buổi»
    any_key: Học phí | Lịch học | Sĩ số | Giáo viên | Thời lượng | Học bổng
