# Road signs with conditions, milestones and the boards at building sites. The settings are explained in shop.yaml.
flush_left: 0.1
close_up: 0.2
clutter: [[], [], [stray], [stray, stray]]
may_lack: [phone, limit, limit, ban_hours, ban_hours, fine, fine, only_price, founded, website]
never_has: [title, author, total, expiry]
rules:
  noun: nơi | khu vực | công trình | đoạn đường
  board: 4*{ban} | 2*{milestone} | 3*{site} | 2*{fees} | 2*{ceiling}
  vehicle: xe tải | ô tô | xe máy | xe khách | xe ba bánh | xe container | xe đạp | taxi | người đi bộ
  ban: >-
    message~ Cấm «forbidden <3*{vehicle} [rẽ trái|quay đầu|đi ngược chiều|dừng đỗ]|đỗ xe|bấm còi|vượt>» // [big~ [Từ]
    «ban_hours {5-9}h[00|30] <-|đến> {10-22}h[00|30]»] // <2*|mid~ <Trừ|Ngoại trừ> «exempt <xe buýt|xe ưu tiên|xe đạp|xe
    cứu thương>»> // <2*|small~ <Vi phạm phạt|Mức phạt:> «fine {1-9}00.000<đ| đồng>»>
  milestone: >-
    mid~ «road <QL|ĐT|AH>[.]{1-99}» // {stop} // [{stop}] // [{stop}] | {stop} // {stop} // [{stop}]
  stop: "table~ «direction «destination# {destination}»» :: «distance# {distance}»"
  destination: "3*{town} | 2*{region} | {quarter} | <Sân bay|Cảng|Cửa khẩu|Đèo|Ngã ba|Bến phà> {locality}"
  distance: 3*{1-320} <km|Km> | {1-9},{1-9} km | {1-9}00 m
  site: >-
    big~ <Công trình:|Dự án:> «name <Nâng cấp đường|Trường mầm non|Chung cư|Kè sông|Trạm bơm> {locality}» // body~ «key#
    Chủ đầu tư»: «value# <{company}|UBND huyện {locality}>» // [body~ «key# Đơn vị thi công»: «value# {company}»] // [body~
    «key# Tư vấn <giám sát|thiết kế>»: «value# {company}»] // [body~ «key# Diện tích»: «value# {100-9000} m2»] // [body~
    «key# <Khởi công|Ngày khởi công>»: «value# {01-12}/{2015-2022}»] // [body~ «key# Hoàn thành»: «value#
    {01-12}/{2023-2029}»] // [body~ «key# Chỉ huy trưởng»: «value# {person}»] // <2*|small~ {phone_line}>
  any_key: Đơn vị thi công | Tư vấn giám sát | Diện tích | Hoàn thành | Chỉ huy trưởng | Tổng vốn | Số giấy phép
  fees: >-
    big~ <Giá vé gửi xe|Bảng giá giữ xe|Trạm thu phí {locality}|Bến phà {locality}> // {fee} // {fee} // [{fee}] // [{fee}]
  fee: "table~ «item# {ware}» :: «price# {2-90}.000{=suffix}»"
  suffix: đ | đ/lượt | 1*
  ware: Xe <đạp|máy|điện|ba gác|khách> | Ô tô <4|7|16|45> chỗ | Xe tải <nhỏ|lớn>
  ceiling: >-
    big~ <Tốc độ tối đa|Hạn chế tốc độ> // huge~ «limit {2-12}0[ km/h]» // [mid~ <Khu đông dân cư|Gần trường học|Đoạn
    đường cong>] | big~ <Hạn chế chiều cao|Tĩnh không> // huge~ «limit {2-5},{0-9} m» | big~ Cấm «forbidden xe tải trên
    «limit {2-30} tấn»»
