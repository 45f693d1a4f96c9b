# `ask_FIELD` asks for a field of fields.yaml; `vague_FIELD` does so only on a picture that has it.
question: 12*{core} | 3*{opener} {core} | 3*{core} {particle} | {opener} {core} {particle} | {where}[,] {core}
opener: >-
  3*cho <tôi|mình|em|tui|anh|chị|cháu> <hỏi|biết|hỏi chút> | 2*cho hỏi | xin hỏi | <hãy|vui lòng|làm ơn|xin> cho [tôi]
  biết | <bạn|ad|anh|chị|em> ơi[,] | bạn có biết | <tôi|mình|em> <muốn|cần> <biết|hỏi> | <xem|đọc|coi|tìm|nhìn>
  <giúp|hộ|giùm|dùm> [tôi|mình|em] | bạn có thể cho [tôi|mình] biết | không biết | <vậy|thế|còn|à|ủa|này> | chào bạn, |
  theo bạn | cho mk hỏi
particle: >-
  4*vậy | 2*thế | 2*ạ | 2*nhỉ | vậy <bạn|ạ|ta|nhỉ|ad> | thế <ạ|nhỉ|bạn> | đây | đấy | đó | á | hả | nè | z | v | rứa |
  với | nhé | nha | ấy nhỉ | bạn ơi | được không | , cảm ơn
where: "<trong|theo|nhìn|dựa vào|ở|trên|xem> {picture} [này]"
picture: 2*ảnh | 2*hình | bức ảnh | tấm hình | hình ảnh | bức hình
what: 16*gì | j | chi | cái gì
what_is: 10*là {what} | 2*{what} | <là|như|> thế nào
how_much: 10*bao nhiêu | 2*mấy | bn | nhiêu | bao nhiu
of: "<2*của|>"
want: >-
  cho <tôi|mình|em> [xin] | xin | đọc [giúp] | tìm | lấy | nêu | trích xuất | ghi lại | <tôi|mình> cần | đâu là | xác
  định | cho biết
shown: "[được] <ghi|in|viết|đề|nêu|hiển thị|nhắc đến|xuất hiện> <trên|ở|trong> <{surface}|{picture}>"
sign: 3*biển | 3*bảng | 2*biển hiệu | 2*bảng hiệu | tấm biển | tấm bảng | cái <biển|bảng> | <biển|bảng> quảng cáo
surface: "{sign} [này]"
this: 10*này | đó | kia | ấy | <trong|trên> {picture} | 3*
noun: 5*cửa hàng | 3*quán | 2*tiệm | cửa tiệm | shop | cửa hiệu | cơ sở
the_name: "{this}"
the_title: "{this}"
it: 6*{noun} {this} | 3*{noun} {the_name} | <chỗ|nơi|địa điểm> <này|đó>
of_it: 6*{of} {it} | <trên|ở> {surface} | {shown} | 2*
named: >-
  3*tên <3*là|3*|gọi là> {what} | 2*có tên [gọi] [là] {what} | [được] <gọi|đặt tên> là {what} | mang tên {what} | tên
  [như] thế nào
book: >-
  4*<cuốn|quyển> sách {this} | 3*sách {this} | 2*<cuốn|quyển> này | 2*<tác phẩm|truyện|cuốn truyện|quyển truyện|tiểu
  thuyết|ấn phẩm|tập sách|tài liệu|đầu sách> {this} | <cuốn|sách|quyển|cuốn sách> {the_title}
of_book: 7*{of} {book} | [được] [ghi|in] <trên|ở> bìa [sách] [này] | 2*

ask_name: >-
  6*{it} {named} | 5*tên [gọi|riêng|đầy đủ] {of} {it} {what_is} | 2*tên {noun} [này] | 2*đây là {noun} nào | {want} tên
  {of} {it} | tên {noun} {shown} {what_is} | {sign} [này] [là] của {noun} nào | {noun} nào {shown} | {picture} [này]
  chụp [ở] {noun} nào | {it} <lấy|đặt|để> tên [là] {what} | {sign} <ghi|đề> tên {noun} là {what} | <thương hiệu|tên
  hiệu|tên thương hiệu> {of} {it} {what_is}
vague_name: >-
  tên [là] {what} | tên | 2*đây là <đâu|nơi nào|chỗ nào|địa điểm nào> | tên {shown} {what_is} | {sign} [này] <ghi|đề|có>
  tên {what} | {picture} [này] [được] chụp ở đâu | tên {sign} [là {what}]
sells: 6*bán | 3*kinh doanh | 2*chuyên | chuyên <bán|về|kinh doanh> | buôn bán | phục vụ | cung cấp | làm
wares: 3*mặt hàng | 2*sản phẩm | 2*dịch vụ | 2*món | đồ | thứ | hàng | loại hàng | món ăn
ask_trade: >-
  7*{it} {sells} {what} | 4*{it} {sells} {wares} <gì|nào> | 2*<ngành nghề|lĩnh vực|ngành hàng|loại hình|{wares}> [kinh
  doanh|chính] {of} {it} {what_is} | [ở] đây {sells} [{wares}] {what} | đây là <loại|kiểu> {noun} {what} | đây là
  <quán|tiệm|cửa hàng> [bán] {what} | {it} <hoạt động trong|thuộc|kinh doanh> <lĩnh vực|ngành|loại hình> <gì|nào> |
  {sells} {what} | <đến|vào|ghé> {it} [để|thì] <mua|ăn|làm> [được] {what} | {sign} [này] quảng cáo [{wares}] {what} |
  {wares} <gì|nào> được bán <ở|tại> <đây|{it}>
ask_goods: >-
  4*{it} <{sells}|có|có bán|nhận làm> <những|các> {wares} <gì|nào> | 2*{it} <{sells}|có> những {what} | <liệt kê|kể
  tên|kể ra|danh sách> [các|những] {wares} {of_it} | <các|những> {wares} {of_it} <là gì|gồm những gì|gồm gì> | ở đây
  <có|bán> <những|các> [{wares}] gì
address_word: 10*địa chỉ | đc | đ/c | địa chỉ <cụ thể|đầy đủ|liên hệ|chính xác> | vị trí | địa điểm
lies: 3*nằm ở | 3*ở | nằm tại | tọa lạc <tại|ở> | đặt tại | nằm
ask_address: >-
  6*{address_word} {of_it} <{what_is}|ở đâu|là ở đâu> | 5*{it} {lies} <4*đâu|chỗ nào|địa chỉ nào|vị trí nào> | 2*{it} có
  địa chỉ <là gì|ở đâu|tại đâu|nào|thế nào> | 2*[{want}] {address_word} {of_it} | {address_word} [{noun}] | <muốn|làm
  sao> <đến|tới|tìm|ghé> {it} [thì] <đi đâu|đến địa chỉ nào|tới đâu|tìm ở đâu> | {sign} <ghi|đề> địa chỉ <nào|gì|ở đâu>
ask_house_number: số nhà {of_it} [là {how_much}] | {it} <{lies}|có> số [nhà] {how_much} | nhà số {how_much}
ask_street: >-
  3*{it} <{lies}|nằm trên|ở trên> [con] <đường|phố> <nào|gì> | tên <đường|phố> <của|nơi có> {it} [{what_is}]
ask_ward: "{it} <{lies}|thuộc> <phường|xã|phường xã> <nào|gì|mấy>"
ask_district: "{it} <{lies}|thuộc> <3*quận|huyện|quận huyện> <nào|gì|mấy>"
ask_province: "{it} <{lies}|thuộc> <tỉnh|thành phố|tỉnh thành|tp> <nào|gì>"
phone_word: >-
  8*số điện thoại | 3*sđt | 2*hotline | 2*số <đt|phone|liên hệ|liên lạc|di động|hotline|máy|zalo|tổng đài> | điện thoại
  [liên hệ] | số điện thoại <liên hệ|liên lạc|đặt hàng> | đường dây nóng | đt | phone
which_number: 4*là {what} | 4*<3*là|> {how_much} | [là] số <nào|mấy>
calls: gọi | liên hệ | liên lạc | gọi điện | đặt hàng | đặt bàn | alo
ask_phone: >-
  8*{phone_word} {of_it} {which_number} | 3*[{want}] {phone_word} {of_it} | {phone_word} | 2*{it} có {phone_word}
  <{which_number}|nào|không> | 2*[muốn|để|cần] {calls} [cho|với|tới] {it} [thì] <gọi|qua|bằng|theo|gọi vào|bấm> số [điện
  thoại] <nào|mấy|gì> | [có thể] {calls} [qua|theo] số [điện thoại] <nào|mấy> | làm <sao|thế nào> để {calls} [với] {it}
  | {sign} <ghi|có|để> {phone_word} <nào|gì>
ask_fax: "[số] fax {of_it} [{which_number}]"
opens: 4*mở cửa | 2*hoạt động | làm việc | phục vụ | bán | mở | đón khách
ask_hours: >-
  4*[{it}] {opens} <lúc mấy giờ|mấy giờ|từ mấy giờ đến mấy giờ|từ mấy giờ tới mấy giờ|khi nào|vào lúc nào|giờ nào|trong
  khung giờ nào|vào thời gian nào|từ mấy giờ> | 4*<giờ|thời gian|khung giờ|lịch> {opens} {of_it} [{what_is}|là khi
  nào|là mấy giờ] | <mấy giờ|khi nào|bao giờ> [thì] [{it}] <{opens}|đóng cửa> | giờ giấc {of_it} [thế nào]
ask_website: >-
  3*[{want}] <2*website|2*trang web|web|địa chỉ <web|website|trang web>|link web> {of_it} [{what_is}] | {it} có <trang
  web|website> <nào|gì|không>
ask_email: >-
  3*[{want}] <2*email|mail|địa chỉ email|e-mail|thư điện tử> [liên hệ] {of_it} [{what_is}] | gửi <mail|email> cho {it}
  <qua đâu|theo địa chỉ nào>
ask_facebook: "[trang|tên] <facebook|fb|fanpage> {of_it} [{what_is}]"
ask_slogan: >-
  <khẩu hiệu|slogan|phương châm|câu slogan|câu khẩu hiệu> {of_it} [{what_is}] | {it} có <khẩu hiệu|slogan|phương châm>
  {what}
ask_branch: "<đây|{it}> là <chi nhánh|cơ sở> <nào|mấy|số mấy> | chi nhánh nào"
ask_brand: >-
  <hãng|nhãn hàng|nhãn hiệu|logo hãng> nào <tài trợ|{shown}> | <logo|nhà tài trợ> trên {sign} là [của] <hãng nào|gì>
ask_owner: >-
  <chủ|người phụ trách> {it} <là ai|tên gì> | ai <là chủ|phụ trách> {it} | <bác sĩ|dược sĩ> [phụ trách] <tên gì|là ai>
ask_founded: "{it} <có|thành lập|ra đời|hoạt động|được thành lập> [từ|vào] năm <nào|bao nhiêu> | năm thành lập {of_it}"
ask_discount: >-
  [{it}] [đang] <giảm giá|khuyến mãi|sale|giảm|ưu đãi> [đến] {how_much} [phần trăm] | mức <giảm giá|ưu đãi> là
  {how_much}
ask_wifi: "<mật khẩu|pass> wifi [{of} {it}] [{what_is}]"
ask_parent: >-
  {it} <trực thuộc|thuộc> <cơ quan|đơn vị> nào | <cơ quan|đơn vị> <chủ quản|quản lý|cấp trên> {of} {it} {what_is}
event_word: sự kiện | chương trình | lễ hội | hoạt động | buổi lễ
ask_date: >-
  2*{event_word} [này] [diễn ra|được tổ chức|bắt đầu] <vào ngày nào|khi nào|ngày mấy|vào thời gian nào> | ngày [tháng]
  {shown} là <ngày nào|gì> | <ngày|thời gian> <tổ chức|diễn ra|áp dụng> [là khi nào]
ask_event: >-
  đây là {event_word} <gì|nào> | {event_word} <gì|nào> [đang] <diễn ra|được tổ chức|{shown}> | tên {event_word} [này]
  [{what_is}] | <băng rôn|{sign}> [này] chào mừng [{event_word}] {what}
ask_forbidden: >-
  3*<{sign} [này]|biển báo|ở đây|khu vực này|nơi này> <3*cấm|không cho phép|nghiêm cấm> [làm|điều|việc|hành vi] {what} |
  <điều|việc|hành vi> gì bị cấm [ở đây]
way: 4*đường | 2*con đường | phố | con phố | tuyến đường
ask_road: >-
  3*{way} {this} {named} | 3*tên {way} [này|{shown}] [{what_is}] | 3*đây là {way} <nào|gì> | {sign} [này] <ghi|chỉ|đề>
  [tên] {way} <nào|gì> | [tôi|mình] đang ở [trên] {way} nào
vague_road: đây là đâu | tên {what} | tên {shown} {what_is}
ask_direction: >-
  <{sign}|biển báo|biển chỉ dẫn|mũi tên> [này] chỉ [đường|hướng] <đi|đến|tới|về> <đâu|nơi nào> | <đường|hướng|lối> này
  <đi|dẫn đến|dẫn tới|về> đâu
the_destination: "{town}"
the_distance: "{1-99} km"
ask_destination: >-
  <nơi|địa điểm|chỗ> nào [còn] cách [đây] {the_distance} | đi [thêm] {the_distance} [nữa] [thì|là] <đến|tới> đâu
far: bao xa | {how_much} <km|cây số|ki lô mét|mét>
ask_distance: >-
  {the_destination} [còn] cách [đây] {far} | [từ đây] <đến|tới|đi> {the_destination} [còn] {far} [nữa] | khoảng cách [từ
  đây] <đến|tới> {the_destination} [là {how_much}] | còn {far} [nữa] [thì|là] <đến|tới> {the_destination}
ask_limit: "<giới hạn|mức tối đa> [cho phép|{shown}] là {how_much} | biển [báo] [này] giới hạn {how_much}"
the_item: này | trà sữa | cơm gà | sản phẩm này | vé | {syllable} {syllable}
the_price: "{price}"
portion: 10* | món | một <phần|suất|ly|tô|cái|đĩa|ký> | 1 <phần|ly|tô>
costs: >-
  4*[có] giá [là] {how_much} [tiền] | 3*{how_much} tiền | bao nhiêu | bao tiền | giá <sao|thế nào|cả ra sao> | [được]
  bán [với] [giá] {how_much} | <hết|tốn|mất> {how_much} [tiền]
ask_price: >-
  7*{portion} {the_item} [ở đây|ở {noun} này] {costs} | 4*<3*giá|giá tiền|giá bán|đơn giá|mức giá> {of} {portion}
  {the_item} [ở đây|{shown}] [[là] {how_much}] | [muốn] <mua|gọi|ăn|uống|lấy> {portion} {the_item} [thì] <{costs}|phải
  trả bao nhiêu> | {how_much} tiền {portion} {the_item}
ask_only_price: >-
  2*[cái này|món này|sản phẩm này|ở đây|sách này] {costs} | 2*giá [tiền|bán] [{shown}] [[là] {how_much}] | {it} bán
  [đồng] giá {how_much}
ask_item: >-
  3*<{wares}|cái|loại> <nào|gì> [có|được bán với] giá [là] {the_price} | [với|có] {the_price} [thì] <mua|gọi|ăn> được
  [món] {what} | {the_price} là giá {of} <món|cái|sản phẩm> <gì|nào> | món {the_price} là món {what}

title_word: 6*tên | 3*tiêu đề | 3*tựa đề | 2*nhan đề | 2*tựa | tên <gọi|đầy đủ> | đầu đề | title
ask_title: >-
  6*{title_word} {of} {book} {what_is} | 3*{book} {named} | 3*{book} <có|mang> {title_word} [là] {what} | 2*[{want}]
  {title_word} <3*sách|truyện|tác phẩm|cuốn sách|{of} {book}> | 2*đây là [bìa] <sách|cuốn sách|quyển
  sách|cuốn|quyển|truyện|tác phẩm> <gì|nào> | <sách|cuốn|truyện|quyển> [này là sách] {what} [đây] | <tựa đề|nhan đề|tựa>
  {of_book} [{what_is}] | {book} tựa [là] {what} | bìa [sách] [này] <ghi|in|đề> <tên sách|tựa|tựa đề> [là] {what}
vague_title: tên [là] {what} | tên | <cái này|nó> tên {what} | 3*tiêu đề [{what_is}]
who: 6*là ai | 2*tên [là] {what} | là <người nào|những ai|vị nào> | ai
writes: 6*viết | 2*sáng tác | biên soạn | viết <ra|nên> | chấp bút | soạn
writer: 9*tác giả | 2*người {writes} | nhà văn | tg | cây bút | các tác giả
ask_author: >-
  6*{writer} {of_book} {who} | 3*ai [đã|là người] {writes} {book} | 3*ai là {writer} {of_book} | 3*{book} [là|được]
  <3*do|bởi> <3*ai|tác giả nào|người nào> {writes} | 2*{book} [là] của <ai|{writer} nào> | 2*[{want}] [tên|họ tên]
  {writer} {of_book} | tên {of} {writer} {of_book} {what_is} | {book} được {writes} bởi ai | {writer} nào [đã] {writes}
  {book} | {book} có {writer} {who} | [{book}] ai {writes} | <4*tác giả|author>
press: >-
  8*nhà xuất bản | 4*nxb | đơn vị <xuất bản|phát hành> | nơi <xuất bản|phát hành> | nhà <phát hành|xb|in> | <bên|công
  ty|cơ quan> xuất bản
prints: 5*xuất bản | 3*phát hành | ấn hành | in | in ấn | cho ra mắt | chịu trách nhiệm xuất bản
ask_publisher: >-
  5*[tên] {press} {of_book} <{what_is}|là ai|tên [là] gì|là {press} nào> | 4*<{press}|đơn vị|nơi|bên> nào [đã] {prints}
  {book} | 4*{book} <3*do|được|> <2*{press} nào|đơn vị nào|ai|bên nào> {prints} | 2*{book} [là] <của|thuộc|đến từ>
  {press} <nào|gì> | 2*{book} [được] {prints} <bởi {press} nào|bởi ai|ở đâu|tại {press} nào|bởi đơn vị nào> | 2*[{want}]
  [tên] {press} {of_book} | {press} [nào|gì] | ai [đã] {prints} {book}
translates: 6*dịch | biên dịch | chuyển ngữ | phiên dịch | dịch <thuật|sang tiếng Việt|ra tiếng Việt>
translator: dịch giả | người {translates}
ask_translator: >-
  5*{translator} {of_book} {who} | 3*ai [đã|là người] {translates} {book} | 2*ai là {translator} {of_book} | 3*{book}
  <3*do|được|> <3*ai|dịch giả nào|người nào> {translates} | {book} được {translates} bởi ai | 2*[{want}] [tên]
  {translator} {of_book} | tên {of} {translator} {what_is} | bản <dịch|tiếng Việt> [này|{of} {book}] [là] <của ai|do ai
  thực hiện> | dịch giả [nào] | ai {translates} | ai đã dịch {book} sang tiếng Việt
ask_illustrator: ai <vẽ|minh họa|vẽ tranh|vẽ minh họa> [cho] {book} | <họa sĩ|người minh họa> {of_book} {who}
ask_subtitle: "<phụ đề|tiêu đề phụ|tựa phụ> {of_book} [{what_is}]"
ask_series: "{book} <thuộc|nằm trong> <tủ sách|bộ sách|bộ> <nào|gì> | tên <tủ|bộ> sách [{what_is}]"
ask_volume: "<đây|{book}> là <tập|phần|quyển> <mấy|số mấy|thứ mấy|bao nhiêu> | tập mấy"
ask_genre: "{book} [thuộc] thể loại <gì|nào> | thể loại {of_book} [{what_is}]"

parcel: "<đơn hàng|kiện hàng|gói hàng|bưu kiện|đơn|bưu phẩm> [này]"
sender: 3*người gửi | bên gửi | shop gửi
recipient: 3*người nhận [hàng] | bên nhận | khách [nhận]
ask_sender: "{sender} [{parcel}] {who} | ai [đã] gửi {parcel} | tên {sender} [{what_is}] | {parcel} do ai gửi"
ask_recipient: "{recipient} {who} | ai [sẽ] nhận {parcel} | tên {recipient} [{what_is}] | {parcel} <gửi|giao> cho ai"
ask_sender_phone: "{phone_word} {of} {sender} [{which_number}] | gọi {sender} số nào"
ask_recipient_phone: "{phone_word} {of} {recipient} [{which_number}] | gọi {recipient} số nào"
ask_sender_address: địa chỉ {of} {sender} [{what_is}|ở đâu] | {parcel} [được] gửi từ đâu
ask_recipient_address: >-
  địa chỉ <{of} {recipient}|giao hàng> [{what_is}|ở đâu] | {parcel} [được] <giao|gửi> <đến|tới> đâu
ask_tracking_code: "[{want}] mã <vận đơn|theo dõi|tra cứu|bưu gửi> [{of} {parcel}] [{what_is}]"
ask_weight: "{parcel} nặng {how_much} [kg] | <khối lượng|trọng lượng|cân nặng> [{of} {parcel}] [là {how_much}]"
ask_cod: >-
  <tiền thu hộ|cod|tiền cod|số tiền phải thu> [{of} {parcel}] [là {how_much}] | {recipient} phải trả {how_much} [tiền]
ask_carrier: "<đơn vị|hãng> vận chuyển [{what_is}] | {parcel} do <hãng|bên> nào <giao|vận chuyển>"
ask_contents: "{parcel} <chứa|có|gồm> [hàng] {what} | nội dung hàng [{what_is}]"

board: 5*{sign} | biển báo | băng rôn | <bảng|biển|tờ> thông báo | <banner|áp phích|tấm bạt> | {picture}
says: 5*ghi | 3*viết | nói | đề | in
line: 4*dòng chữ | 2*chữ | 2*dòng | hàng chữ | nội dung | cụm từ | phần chữ
reads: 2*là {what} | 2*{says} {what} | [là]
ask_text: >-
  5*[trên] {board} {this} [có] {says} [chữ|nội dung|những|dòng chữ|điều] {what} | 3*<nội dung|dòng chữ|chữ|thông
  điệp|thông tin> <của|trên|ghi trên|trong> {board} {this} {reads} | {board} {this} <có nội dung|thông báo|nhắc nhở|cảnh
  báo|kêu gọi|tuyên truyền|yêu cầu> [điều] {what} | đọc [chữ|nội dung] [trên] {board} [này] | [có] chữ {what} [được
  {says}] trên {board} | [ở đây|cái này] {says} {what} | đây là <biển|bảng|biển báo> {what}
in_view: "[<trên|trong> <{sign}|{picture}>]"
ask_largest: "{line} [được viết|in] <lớn|to|nổi bật|bự> nhất {in_view} {reads}"
ask_first_line: "{line} <đầu tiên|trên cùng|ở trên cùng|đầu> {in_view} {reads}"
ask_last_line: "{line} <cuối cùng|dưới cùng|ở dưới cùng|cuối> {in_view} {reads}"
the_quote: "{phrase}"
quoted: >-
  [chữ|dòng chữ|dòng|từ] <4*{the_quote}|"{the_quote}">
ask_below: "[{line}] [nằm|ở|ngay] <dưới|bên dưới|phía dưới> {quoted} <là|{says}|có chữ> {what}"
ask_above: "[{line}] [nằm|ở|ngay] <trên|bên trên|phía trên> {quoted} <là|{says}|có chữ> {what}"
ask_after: "[{line}] [đứng|ở|ngay] <sau|tiếp theo|phía sau|bên phải> {quoted} <là|{says}> {what}"
ask_before: "[{line}] [đứng|ở|ngay] <trước|phía trước|bên trái> {quoted} <là|{says}> {what}"

someone: >-
  người <đàn ông|phụ nữ|bán hàng|đi đường|này> | cô gái | chàng trai | em bé | nhân viên | bà cụ | <những|mấy> người này
  | mọi người | họ
thing: >-
  5*[chiếc|cái] <xe|xe máy|ô tô|xe đạp|ghế|bàn|áo|mũ|nón|túi|dù|cửa|đèn|thuyền> | cây | con <chó|mèo|chim|gà> | ngôi nhà
  | bức tường | bông hoa | mái nhà | bầu trời
ask_off_topic: >-
  5*<2*{thing} {this}|{sign} {this}|{it}|bìa sách|{book}|chữ trên {sign}|nền> [có|được sơn] màu [sắc] <gì|nào> | màu
  [sắc|nền|chủ đạo] {of} <{thing}|{sign}|bìa sách|chữ> {what_is} | 4*[có] <bao nhiêu|mấy> <2*người|2*{thing}|tầng>
  [<trong|trên> {picture}|ở đây|trước {noun}] | 3*{someone} [đang] <làm|mặc|cầm|đội|ăn|nhìn|nghĩ|mặc áo màu> {what} |
  {someone} <đang đi đâu|là ai|tên gì|bao nhiêu tuổi|đứng ở đâu|có vui không> | 2*{thing} <ở đâu|nằm bên nào|làm bằng
  gì|là loại gì|cao bao nhiêu|to hay nhỏ> | 2*<thời tiết|trời> [hôm nay|trong {picture}|ngày mai] <thế nào|có mưa
  không|nắng hay mưa|ra sao> | {picture} [này] <chụp ban ngày hay ban đêm|có đẹp không|chụp bằng máy gì|do ai chụp|chụp
  vào mùa nào> | có <{thing}|ai> [nào] [trong {picture}] không | 2*{it} <có ngon không|có đông không|có đẹp không|rộng
  bao nhiêu|có bao nhiêu nhân viên|có tốt không> | 2*{book} <có hay không|có bao nhiêu trang|dày không|kết thúc thế
  nào|có mấy chương|có đáng đọc không> | <nhân vật chính là ai|bìa vẽ hình gì|tác giả bao nhiêu tuổi|tác giả sinh năm
  nào|tác giả quê ở đâu> | {sign} [này] <hình gì|làm bằng gì|cao mấy mét> | 3*<xin chào|chào bạn|hello|cảm ơn|bạn là
  ai|bạn tên gì|bạn khỏe không|bây giờ là mấy giờ|hôm nay thứ mấy|kể chuyện cười đi|tối nay ăn gì|viết một bài thơ|giá
  vàng hôm nay|ok> | {1-99} <cộng|trừ|nhân|+> {1-99} bằng {how_much} | <thủ đô|dân số|diện tích|tổng thống> {of} <Việt
  Nam|nước Pháp|Nhật Bản|Mỹ> <là gì|là bao nhiêu|là ai> | ai <vô địch World Cup|phát minh ra điện thoại|giàu nhất thế
  giới> | <cách|làm sao để> <nấu phở|học giỏi|giảm cân|sửa xe>
