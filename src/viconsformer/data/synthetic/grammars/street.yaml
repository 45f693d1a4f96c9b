# Street names, direction boards and road signs. The settings are explained in shop.yaml.
flush_left: 0.1
close_up: 0.1
clutter: [[], [stray], [stray, stray], [stray, shop]]
may_lack: [phone, phone, hours, website, only_price]
may_also_lack: [limit, date, founded, fine]
never_has: [title, author, publisher, translator, trade]
rules:
  noun: nơi | khu vực | chỗ
  board: 5*{road_sign} | 3*{signpost} | 2*{pointer} | {limit_sign} | {boundary}
  road_sign: >-
    4*big~ <3*Đường|2*Phố|Đại lộ> // huge~ «road {road}» [// mid~ <{at_district}|{at_ward}|Street>] | 2*huge~
    <Đường|Phố|Đ.|> «road {road}» | big~ <Ngõ|Hẻm|Kiệt> {1-400} // huge~ «road {road}»
  signpost: "{=signpost_row} // [{=signpost_row}] // [{=signpost_row}] // [{=signpost_row}]"
  signpost_row: >-
    3*big~ «direction «destination# {destination}»» :: «distance# {distance}» | big~ «direction «destination#
    {destination}»» «distance# {distance}» | huge~ «direction «destination# {destination}»» ;; big~ «distance#
    {distance}»
  pointer: big~ [Đi|Hướng đi|Lối vào|Đường vào] «direction {destination}» [// big~ «direction {destination}»]
  destination: >-
    3*{town} | 2*{region} | {quarter} | 2*<Sân bay|Bến xe|Cầu|Chợ|Ga|Chùa|Bãi biển|Thác|KCN|Bệnh viện|Khu du lịch>
    {locality}
  distance: 3*{1-180}< km|km| Km> | {1-9}<,|.>5 km | {1-9}00< m|m>
  limit_sign: >-
    big~ <Tốc độ tối đa // huge~ «limit {2-9}0 km/h»|Tải trọng // huge~ «limit {2-30}<T| tấn>»|Chiều cao tối đa // huge~
    «limit {2-5},{0-9}m»>
  boundary: >-
    huge~ «name Cầu {locality}» // mid~ Km {1-900}+{100-999} [QL.{1-60}] | big~ Địa phận // huge~ «name <Tỉnh
    {region}|Huyện {locality}|TP. {town}>»
