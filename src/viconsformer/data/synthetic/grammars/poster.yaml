# Posters for events, sales and vacancies. The settings are explained in shop.yaml. figures.py gives the two days.
flush_left: 0.15
close_up: 0.55
clutter: [[], [], [stray], [stray, stray]]
may_lack: [date, time, time, venue, venue, organiser, organiser, guest, ticket, ticket, deadline, sponsor, phone, website, email]
never_has: [author, publisher, total, expiry]
rules:
  noun: chương trình | sự kiện | ban tổ chức
  board: >-
    3*[small~ «organiser {host}» [tổ chức|trân trọng giới thiệu]] // {heading} // {star} // {when} // {where} // {terms} // {foot} |
    2*{heading} // {where} // {when} // {star} // {terms} // [small~ <Đơn vị tổ chức:|Tổ chức bởi|BTC:> «organiser {host}»] // {foot}
  host: >-
    {company} | Trường <Đại học|THPT> {locality} | <Nhà văn hóa|Hội Sinh viên|Đoàn Thanh niên|Sở Du lịch> {town} | CLB {english}
  heading: >-
    3*message~ «event {occasion}» // [small~ {phrase}] | 2*big~ «event {format} ;; huge~ {poetic} [{2015-2029}]» |
    message~ «event {occasion}» // mid~ Chủ đề: «motto {phrase}»
  format: Đêm nhạc | Liveshow | Hội thảo | Triển lãm | Workshop | Lễ hội | Giải chạy | Cuộc thi | Hội chợ | Tọa đàm
  occasion: >-
    {format} <{poetic}|{english} {english}|{town}> [lần thứ {2-15}] | Ngày hội <việc làm|đọc sách|hiến máu|tuyển sinh|gia
    đình> [{2015-2029}] | Giải <bóng đá|cầu lông|cờ vua> {locality} mở rộng
  star: "2* | mid~ <Khách mời:|Diễn giả:|Ca sĩ:|Với sự tham gia của> «guest {person}[, {person}]»"
  when: >-
    4*mid~ [Thời gian:|Vào lúc|Lúc] {hour}<,| -| ngày> [{weekday},] {day} | 2*big~ {day} // [mid~ [Bắt đầu:|Từ] {hour}] |
    big~ {hour} && big~ {day} | 3*mid~ [Từ|Từ ngày|Thời gian:] «date «start_date {first_day}» <đến|-|đến hết> «end_date
    {last_day}»» | mid~ Ngày «date {1-28} tháng {1-12} năm {2015-2029}» | 1*
  day: «date {first_day}»
  hour: "«time <{7-20}h[00|30]|{07-20}:<00|30>|{7-9}h - {11-21}h|{7-20} giờ>»"
  where: "3*<mid|small>~ <3*Địa điểm:|Tại|Tại:|> «venue {hall}» // [small~ «address {address}»] | small~ Địa điểm: «venue «address {address}»» | 1*"
  hall: >-
    <Nhà hát|Sân vận động|Công viên|Quảng trường|Nhà thi đấu|Khách sạn|Trung tâm hội nghị|Thư viện> <{locality}|{town}|{poetic}>
    | Hội trường {letter}[{1-9}]
  terms: >-
    [mid~ <3*<Giá vé:|Vé:|Phí tham dự:|Vé chỉ từ> «ticket {5-90}0<.000đ|K|.000 VNĐ>»|Vào cửa «ticket <tự do|miễn phí>»>] //
    <2*|small~ <Hạn đăng ký:|Đăng ký trước|Hạn chót:> «deadline {01-28}/{01-12}»>
  foot: "[small~ {phone_line}] // <2*|exact~ <{website_line}|{email_line}>> // <2*|small~ <Nhà tài trợ:|Tài trợ bởi> «sponsor {brand}»>"
themes:
  - weight: 4
  - noun: cửa hàng | chương trình
    board: >-
      big~ «name {business}» // message~ «event <Khai trương|Xả kho|Mừng sinh nhật|Tuần lễ vàng|Siêu sale> [{poetic}]» //
      <3*huge~ <Giảm|Giảm đến|Sale> «discount {1-7}<0|5>%»|> // [mid~ <Tặng|Tặng ngay|Quà tặng:> «gift <{1-2} ly {drink}|voucher
      {5-20}0K|mũ bảo hiểm|áo mưa>» [cho hóa đơn từ {2-9}00K]] // {when} // [small~ {address_line}] // {foot}
  - noun: công ty | cửa hàng
    board: >-
      [mid~ «name <{company}|{business}>»] // huge~ <Tuyển dụng|Cần tuyển|Tuyển gấp> // big~ [Vị trí:] «vacancy <Nhân viên
      <bán hàng|phục vụ|kho|pha chế>|Kế toán|Bảo vệ|Tài xế|Đầu bếp|Công nhân may>» // [body~ «key# Số lượng»: «value#
      {01-30} [người]»] // body~ «key# <Lương|Thu nhập>»: «value# {5-9} - {10-20} triệu» // [body~ «key# Độ tuổi»: «value# 18
      - {25-45}»] // [body~ «key# Kinh nghiệm»: «value# <{1-3} năm|không yêu cầu>»] // [body~ <Hạn nộp hồ sơ:|Hạn chót:>
      «deadline {last_day}»] // [small~ {address_line}] // {foot}
    any_key: Số lượng | Độ tuổi | Kinh nghiệm | Chiều cao | Phụ cấp
