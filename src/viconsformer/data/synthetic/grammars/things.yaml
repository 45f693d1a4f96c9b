# Rules that several kinds of picture, and the extended questions, share.
meat: >-
  gà | bò | heo | dê | vịt | ếch | lươn | tôm | mực | cua | ghẹ | nghêu | sò huyết | hàu | ốc hương | cá <lóc|chép|diêu
  hồng|basa|trắm|ngừ> | sườn | cánh gà | bạch tuộc | đậu hũ | dồi | thỏ
cooking: >-
  nướng [muối ớt|mỡ hành|sa tế|phô mai|giấy bạc] | hấp [sả|gừng|bia|xì dầu] | xào <tỏi|sả ớt|lăn|me|chua ngọt|rau răm|dứa>
  | chiên <giòn|bơ|nước mắm|xù> | rang <muối|me|tiêu> | kho <tiêu|gừng> | sốt <cam|me|Thái|cay> | luộc | cháy tỏi | om chuối
  đậu | tái chanh
staple: Phở | Bún | Miến | Mì [xào|trộn] | Hủ tiếu | Cháo | Bánh canh | Cơm [chiên|tấm|rang] | Xôi | Bánh mì | Lẩu | Gỏi | Súp | Nui
filling: "6*{meat} | tái [nạm|gân] | chả | trứng | thập cẩm | hải sản | đặc biệt | chay | xá xíu | bò viên | thịt nướng | nấm | kim chi"
fruit_name: cam | chanh | đào | dâu | xoài | bơ | dừa | vải | ổi | táo | thơm | việt quất | kiwi | mãng cầu | tắc | nho | bưởi | dưa lưới
food: >-
  5*{meat} {cooking} | 5*{staple} {filling} | <Rau muống|Cải thìa|Su su|Bông bí|Ngô|Khoai môn|Đậu bắp> <xào tỏi|luộc|xào
  bò|chiên> | <Bánh xèo|Bánh khọt|Nem rán|Chả giò|Gỏi cuốn|Pizza|Burger|Salad|Kimbap> [{filling}] | Combo {1-6}
drink: >-
  4*<Sinh tố|Nước ép|Trà|Soda|Sữa chua|Kem|Đá xay|Hồng trà|Mojito> {fruit_name} | 2*<Cà phê|Cafe> <đen|sữa|muối|nâu|cốt
  dừa|kem béo|phin> [đá|nóng] | 2*Trà sữa <trân châu|matcha|Thái|socola|bạc hà|ô long|hạt dẻ|nướng> | Chè <bưởi|sen|khúc
  bạch|đậu đỏ> | Bia <Sài Gòn|Hà Nội|333|tươi|Huda> | <Trà đá|Nước suối|Nước mía|Sting|Cacao|Latte|Sữa đậu nành|Rau má>
grocery: >-
  <Sữa tươi|Sữa đặc|Nước mắm|Nước tương|Dầu ăn|Tương ớt|Mì gói|Bánh quy|Kẹo dẻo|Snack|Gạo thơm|Đường trắng|Hạt nêm|Xúc
  xích|Trà xanh|Cà phê hòa tan|Mật ong|Hạt điều|Bột giặt|Dầu gội|Kem đánh răng|Khăn giấy|Nước rửa chén> | <Mứt|Nước
  ép|Kẹo|Bánh|Siro> {fruit_name}
pack_size: "{1-9}<00|50|80><g|ml| g| ml> | {1-5}<kg|L| lít| kg>"
company: >-
  <Công ty TNHH|Công ty Cổ phần|Công ty CP|Cty TNHH MTV> [Thực phẩm|Thương mại|Xây dựng|Công nghệ|Dược phẩm|Du lịch]
  <{lucky} {lucky}|{latin}|{poetic}>
tax_number: 0{100000000-499999999}
weekday: Thứ <Hai|Ba|Tư|Năm|Sáu|Bảy|{2-7}> | Chủ nhật
# The figures of a day are given by figures.py.
day_format: 6*{dd}/{mm}/{yyyy} | 2*{dd}.{mm}.{yyyy} | {dd}-{mm}-{yyyy} | {dd}/{mm}/{yy}
extra_contact: >-
  <{website_line}|{email_line}|Facebook: «facebook {business}»|<Pass wifi:|Mật khẩu wifi:|Wifi password:> «wifi
  {handle}{10-999}»|{hours_line}>
