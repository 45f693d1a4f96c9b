# What extended questions add to wordings.yaml. A rule here replaces the one there, which stays as `basic_RULE`.
question: 18*{basic_question} | {filler} {core} {tail} | {filler} {core} | {core} {tail}
filler: >-
  <ờ|ừm|à|ê|nè|ơ|alo|ok|rồi>[,] [thì|cho hỏi|cái này] | <em|anh|chị|shop|bạn> ơi [cho <em|anh|chị> hỏi] [xíu|tí|cái] |
  <mắt kém quá|chữ nhỏ quá|tôi đọc không rõ|mình đang vội>, | <thế|vậy> [thì|còn|rốt cuộc] | <nói|chỉ> [cho] <tôi|mình> nghe
tail: >-
  <vậy|thế|đó> <hả|hở|trời|em|anh|chị|shop> | ấy [nhở|nhờ|ạ] | <ha|hen|hén|hỉ|nhể|dợ|dạ> | [xem|coi] giúp <mình|em|tôi> [với|cái] |
  biết không | <ý|í> [nhỉ] | thế không biết
when: 3*ngày nào | 2*khi nào | ngày mấy | ngày bao nhiêu | bao giờ | hôm nào | ngày tháng nào
at_what_time: 3*[lúc|vào lúc] mấy giờ | [vào] giờ nào | lúc nào
is_amount: 5*[là] {how_much} [tiền] | hết {how_much} | là {what} | thế nào | 1*
is_number: "{which_number} | 1*"

ask_name: 12*{basic_ask_name} | {it} tên {what} | <biển hiệu|{picture}|tờ này|cái này> [là] của {noun} <nào|gì> | {noun} <gì|nào> đây
ask_hours: >-
  4*[{it}] {opens} <từ mấy giờ đến mấy giờ|từ mấy giờ tới mấy giờ|khi nào|vào lúc nào|giờ nào|trong khung giờ nào|vào
  thời gian nào|những giờ nào> | 4*<giờ|thời gian|khung giờ|lịch> {opens} {of_it} [{what_is}|là khi nào] | giờ giấc {of_it} [thế nào]
ask_opens: "[{it}] [bắt đầu] <mở cửa|mở|mở hàng> {at_what_time} | mấy giờ [thì] [{it}] <mở cửa|mở|bắt đầu bán|bắt đầu làm việc>"
ask_closes: >-
  2*[{it}] <đóng cửa|đóng|nghỉ bán|hết giờ làm> {at_what_time} | mấy giờ [thì] [{it}] <đóng cửa|nghỉ> | [{it}] {opens}
  <đến|tới> mấy giờ | giờ đóng cửa {of_it} [{what_is}]
the_days: cuối tuần
ask_day_hours: >-
  3*[vào|riêng] {the_days} [thì] [{it}] {opens} <giờ nào|từ mấy giờ đến mấy giờ|lúc nào|khi nào|mấy giờ> | 2*<giờ|thời
  gian|lịch> {opens} [vào|của] {the_days} [{what_is}] | [{it}] {opens} <giờ nào|lúc nào> vào {the_days}
ask_day_off: "[{it}] <nghỉ|đóng cửa|không làm việc> [vào] <ngày nào|những ngày nào|dịp nào> | ngày nghỉ {of_it} [{what_is}]"
ask_lunch_break: "[{it}] nghỉ trưa <lúc nào|từ mấy giờ đến mấy giờ|khi nào> | giờ nghỉ trưa {of_it} [{what_is}]"
ask_street: 2*{basic_ask_street} | <đường|phố> nào có {it} | địa chỉ {of_it} <thuộc|ở|ghi> <đường|phố> <nào|gì>
ask_ward: 2*{basic_ask_ward} | [tên] <phường|xã> {of} {it} [{what_is}] | địa chỉ {of_it} <thuộc|ở> phường nào
ask_district: 2*{basic_ask_district} | [tên] <quận|huyện> {of} {it} [{what_is}] | địa chỉ {of_it} <thuộc|ở> <quận|huyện> <nào|mấy>
ask_province: 2*{basic_ask_province} | [tên] <tỉnh|thành phố> {of} {it} [{what_is}] | địa chỉ {of_it} <thuộc|ở> <tỉnh|thành phố> nào
the_street: "{road}"
ask_branch_name: "<cơ sở|chi nhánh> <nào|mấy> <ở|nằm trên|nằm ở> [đường] {the_street} | [ở] [đường] {the_street} là <cơ sở|chi nhánh> <nào|mấy>"
ask_wifi: "2*{basic_ask_wifi} | wifi [{of} {it}] [có] <pass|mật khẩu> [là] {what} | {want} <mật khẩu|pass|password> <wifi|mạng>"
ask_founded: 3*{basic_ask_founded} | {it} [được] <xây|xây dựng|mở|khai trương> [từ|vào] <năm nào|khi nào|bao giờ>
the_key: diện tích
ask_value: >-
  4*{the_key} [{of} {it}|{shown}|ở đây] <{what_is}|là {how_much}> | [{want}] {the_key} | <mục|phần|dòng> {the_key} <ghi|là> {what} |
  {it} có {the_key} <là gì|thế nào|bao nhiêu> | {the_key} <bao lâu|ra sao|loại nào|mấy>

costs: >-
  8*{basic_costs} | <mấy|nhiêu> tiền | [giá] [là] mấy <nghìn|ngàn|k> | <bán|tính> <sao|thế nào|bao nhiêu> | có mức giá <nào|bao
  nhiêu> | [được] <niêm yết|ghi giá|để giá> [là] {how_much}
ask_price: >-
  8*{basic_ask_price} | 3*{the_item} {costs} | <trong|trên|theo> <menu|thực đơn|bảng giá|{picture}>[,] {the_item} {costs} |
  {want} giá {of} {portion} {the_item} | {the_item} [ở đây] <giá|nhiêu|bao tiền> | [{it}] bán {the_item} [với] giá {how_much}
ask_item: >-
  4*{basic_ask_item} | <món|đồ uống|thứ|cái> <gì|nào> [mà] [giá|bán|hết] {the_price} | [giá] {the_price} là [của] <món|cái>
  <gì|nào> | {want} [tên] món [có] giá {the_price}
ask_small_price: "{the_item} <size M|cỡ M|cỡ vừa|ly vừa|size nhỏ> {costs} | giá [của] {the_item} size M [là {how_much}] | size M của {the_item} {costs}"
ask_large_price: "{the_item} <size L|cỡ L|cỡ lớn|ly lớn|size lớn> {costs} | giá [của] {the_item} size L [là {how_much}] | size L của {the_item} {costs}"
ask_next_item: "<món|mục|dòng> [nằm|ở|đứng] [ngay] <dưới|sau|tiếp theo sau> [món] {the_item} là [món] {what} | sau [món] {the_item} là <món|mục> <gì|nào>"
ask_previous_item: "<món|mục|dòng> [nằm|ở|đứng] [ngay] <trên|trước|phía trên> [món] {the_item} là [món] {what} | trước [món] {the_item} là <món|mục> <gì|nào>"
ask_only_price: 4*{basic_ask_only_price} | giá <bìa|bán lẻ|niêm yết> [là {how_much}] | <cuốn này|hộp này|nó> {costs} | <giá thuê|mức phí|phí|số tiền> [là] {how_much}

bill: "<4*hóa đơn|bill|phiếu|đơn|biên lai|tờ hóa đơn|đơn hàng> <2*này|>"
of_bill: 3*<của|trên|trong> {bill} | [được] <ghi|in> trên {bill} | 2*
buyer: khách | khách hàng | tôi | mình | người mua
ask_seller: >-
  3*{bill} [là] <của|từ|do> <{noun}|siêu thị|nhà hàng|công ty> <nào|gì> | 2*[{want}] tên <{noun}|người bán|siêu thị|nhà cung cấp>
  {of_bill} [{what_is}] | <{noun}|ai|đơn vị> [nào] [đã] <xuất|in|phát hành|lập> {bill} | {buyer} [đã] <mua|mua hàng|ăn|thanh toán> <ở|tại>
  {noun} <nào|gì>
ask_total: >-
  5*<tổng tiền|tổng cộng|tổng số tiền|tổng thanh toán|số tiền phải trả|tổng giá trị|số tiền cần thanh toán|tổng chi phí|tổng>
  {of_bill} {is_amount} | 3*{buyer} <phải|cần|đã> <trả|thanh toán|chi> [tất cả|tổng cộng] {how_much} [tiền] | 3*<{bill}|tất
  cả|bữa này|lần mua này|cả đơn> <hết|tốn|mất|trị giá|tổng cộng> {how_much} [tiền] | {want} tổng <tiền|số tiền> {of_bill} | hết {how_much} tiền
ask_subtotal: "<tiền hàng|tạm tính|tiền trước thuế|tiền khi chưa giảm giá> {of_bill} {is_amount}"
ask_purchase_date: >-
  3*{bill} [được] <xuất|in|lập|thanh toán|tạo|ghi> [vào] {when} | 3*ngày <mua|bán|xuất|lập|in|giao dịch|thanh toán|tháng|mua hàng>
  {of_bill} [là {when}|{what_is}] | 2*[{buyer}] [đã] <mua|mua hàng|đi ăn|thanh toán> [vào] {when} | {bill} [là] [của] {when} | [{want}] ngày {of_bill}
ask_purchase_year: "{bill} [được] <xuất|in|lập|có> [vào|từ] năm <nào|mấy|bao nhiêu>"
ask_purchase_time: >-
  3*{bill} [được] <xuất|in|lập|thanh toán|tạo> {at_what_time} | 3*giờ <mua|bán|xuất|in|giao dịch|thanh toán|mua hàng> {of_bill} [là mấy
  giờ|{what_is}] | 2*[{buyer}] [đã] <mua|mua hàng|trả tiền|thanh toán> {at_what_time} | {bill} ghi mấy giờ | [{want}] giờ {of_bill}
ask_time_in: giờ vào {of_bill} [là mấy giờ] | {buyer} <vào|đến|tới> [quán] {at_what_time}
ask_time_out: giờ ra {of_bill} [là mấy giờ] | {buyer} <ra|về|rời quán> {at_what_time}
ask_receipt_number: "[{want}] <số|mã|số hiệu|mã số> <hóa đơn|phiếu|đơn|bill|giao dịch> [này] {is_number} | {bill} [có] số {how_much}"
ask_table: "[{buyer}] [ngồi] [ở] bàn <số mấy|nào|mấy|số bao nhiêu> | số bàn {of_bill} {is_number} | {bill} [là] của bàn nào"
ask_cashier: "[tên] <thu ngân|nhân viên|nhân viên bán hàng|người tính tiền|người lập phiếu> {of_bill} {who} | ai [là người] <thu tiền|tính tiền|lập {bill}>"
ask_customer: "[tên] <khách hàng|khách|người mua> {of_bill} {who} | {bill} [được] <xuất|lập> cho ai | ai [là người] mua"
ask_quantity: >-
  2*[{buyer}] [đã] <mua|gọi|lấy|đặt> <mấy|bao nhiêu> [phần|ly|cái|hộp] {the_item} | 2*số lượng [của] {the_item} {of_bill} [là {how_much}] |
  {the_item} [được] <mua|gọi> <mấy|bao nhiêu> <phần|cái|suất>
ask_line_total: "<thành tiền|tổng tiền|số tiền> [của|cho] [món] {the_item} {is_amount} | [riêng] {the_item} <tổng cộng|thành tiền> [hết|là] {how_much}"
ask_rebate: >-
  [{buyer}|{bill}] được <giảm|giảm giá|chiết khấu|bớt|khuyến mãi> {how_much} [tiền] | [số tiền|tiền|mức] <giảm giá|chiết khấu> {of_bill} {is_amount}
ask_tax: "[tiền] <thuế|VAT|thuế VAT|thuế GTGT> {of_bill} {is_amount} | {bill} <chịu|tính|có> {how_much} tiền thuế"
ask_tax_code: "[{want}] <3*mã số thuế|mst> [{of} {it}] {is_number}"
ask_paid: "{buyer} [đã] đưa [cho thu ngân] {how_much} [tiền] | [số] tiền <khách đưa|nhận của khách|mặt khách đưa> {of_bill} {is_amount}"
ask_change: "tiền <thừa|thối|trả lại|thối lại|dư> [cho khách] {of_bill} {is_amount} | {buyer} [được] <thối|trả|nhận> lại {how_much} [tiền] | còn <dư|thừa> {how_much}"
ask_payment: "[{buyer}] <thanh toán|trả tiền|trả> bằng <gì|cách nào|hình thức nào> | <hình thức|phương thức> thanh toán {of_bill} [{what_is}]"
ask_points: "[số] điểm <tích lũy|thưởng> {of_bill} [là {how_much}] | {buyer} <có|được cộng> {how_much} điểm"

pack: "<3*sản phẩm|hộp|gói|chai|lọ|món|hàng|cái|đồ> <3*này|>"
of_pack: 3*[của] {pack} | [ghi|in] trên <nhãn|bao bì|hộp> | 2*
ask_product: 2*đây là <sản phẩm|hàng|hộp|gói|chai> {what} | 2*tên <sản phẩm|hàng> [này] [{what_is}] | <nhãn|bao bì> này [là] của sản phẩm <gì|nào> | {pack} là {what}
ask_make: "<thương hiệu|nhãn hiệu|hiệu|tên hãng> {of_pack} [{what_is}] | {pack} [là] <của hãng|hiệu|thuộc thương hiệu> <nào|gì>"
ask_made: >-
  3*<4*ngày sản xuất|nsx|ngày đóng gói> {of_pack} [là {when}|{what_is}] | 3*[{pack}] [được] <3*sản xuất|làm|đóng gói|làm ra|xuất xưởng> [vào|từ]
  {when} | {want} ngày sản xuất
ask_expiry: >-
  4*<4*hạn sử dụng|hsd|hạn dùng|ngày hết hạn|date|thời hạn sử dụng> {of_pack} [là {when}|{what_is}|đến {when}] | 2*[{pack}] <hết hạn|hết
  date|quá hạn> [vào] {when} | 2*[{pack}] [còn] <dùng|ăn|uống|sử dụng|xài> được <đến|tới> {when} | <khi nào|bao giờ> [thì] [{pack}] hết hạn |
  [nên|phải] <dùng|sử dụng> trước {when}
ask_net_weight: "<khối lượng|khối lượng tịnh|trọng lượng|dung tích|thể tích> {of_pack} [là {how_much}] | {pack} <nặng|chứa|được> {how_much} [gam|ml]"
ask_ingredients: "<thành phần|nguyên liệu> {of_pack} [gồm những gì|{what_is}] | {pack} [được] <làm từ|gồm|có chứa> [những] {what}"
ask_storage: "[cách] bảo quản [{pack}] <thế nào|ở đâu|ra sao> | [nên|phải] <để|cất|giữ> {pack} <ở đâu|thế nào>"
ask_usage: "<cách dùng|cách sử dụng|hướng dẫn sử dụng> {of_pack} [{what_is}] | {pack} <dùng|sử dụng> <thế nào|sao|như thế nào>"
ask_batch: "<số lô|mã lô|lô sản xuất> {of_pack} {is_number} | {pack} thuộc lô nào"
ask_origin: "<xuất xứ|nguồn gốc> {of_pack} [ở đâu|{what_is}] | {pack} [là] <của|đến từ|nhập từ|sản xuất ở> nước nào"
ask_maker: "<nhà sản xuất|công ty sản xuất|đơn vị sản xuất> {of_pack} <là ai|{what_is}> | {pack} do <ai|công ty nào> <sản xuất|làm> | <ai|công ty nào> sản xuất {pack}"

show: "<3*{event_word}|buổi diễn|cuộc thi|hội thảo|đợt|buổi họp|việc> [này]"
ask_time: "[{show}] <bắt đầu|diễn ra|khai mạc|mở màn> {at_what_time} | mấy giờ [thì] [{show}] <bắt đầu|diễn ra> | giờ <bắt đầu|tổ chức> [là mấy giờ]"
ask_event_year: "{show} <diễn ra|được tổ chức> [vào] năm <nào|mấy|bao nhiêu>"
ask_date: 4*{basic_ask_date} | 2*[{show}] [là|vào] {when} | {news} [này] <ghi|nói|báo> ngày nào
ask_start_date: "2*[{show}] <bắt đầu|khai mạc|áp dụng|khai giảng|có hiệu lực> [từ|vào] {when} | [bắt đầu] <nghỉ|tính|đóng cửa> từ {when} | ngày <bắt đầu|khai mạc> [là {when}]"
ask_end_date: "[{show}] <kết thúc|bế mạc|hết> [vào] {when} | [{show}] <kéo dài|áp dụng|diễn ra|nghỉ> <đến|tới> [hết] {when} | ngày <kết thúc|cuối cùng> [là {when}]"
ask_deadline: "hạn <chót|cuối|đăng ký|nộp|nộp hồ sơ> [là] [{when}] | [phải|cần] <đăng ký|nộp|đóng tiền|thanh toán> trước {when} | <khi nào|bao giờ> hết hạn <đăng ký|nộp>"
ask_venue: 2*[{show}] <diễn ra|được tổ chức|tổ chức> <ở đâu|tại đâu|ở chỗ nào|tại địa điểm nào> | <địa điểm|nơi> <tổ chức|diễn ra> [{show}] [ở đâu|{what_is}] | muốn <dự|xem|tham gia> thì đến đâu
ask_organiser: "<ai|đơn vị nào|bên nào> [đứng ra] tổ chức [{show}] | {show} do <ai|đơn vị nào> tổ chức | <đơn vị|ban> tổ chức <là ai|{what_is}>"
ask_guest: "<khách mời|diễn giả|ca sĩ|nghệ sĩ> [của {show}] {who} | {show} có <ai|những ai> <tham gia|biểu diễn|góp mặt> | ai [sẽ] <biểu diễn|trình bày|hát>"
ask_sponsor: "<ai|hãng nào|đơn vị nào> tài trợ [cho] [{show}] | nhà tài trợ [của {show}] <là ai|{what_is}>"
ask_ticket: 2*<giá vé|phí tham dự|tiền vé|phí vào cửa> [của {show}] {is_amount} | vé [vào cửa|xem] {costs} | <tham gia|vào xem> <mất|tốn> {how_much} [tiền]
ask_motto: chủ đề [của {show}] [{what_is}] | {show} <có|mang> chủ đề {what}
ask_gift: "[khách] được tặng {what} | <quà tặng|quà|quà khuyến mãi> là {what} | [{it}] [đang] tặng [quà] {what}"
ask_vacancy: "[{it}|ở đây] [đang] [cần] tuyển <ai|vị trí nào|vị trí gì|việc gì|người làm gì> | vị trí <tuyển dụng|cần tuyển> [{what_is}]"

news: 4*thông báo | tờ giấy | tờ thông báo | văn bản | tin
stops: cúp điện | mất điện | cắt nước | mất nước | tạm ngừng | ngừng cung cấp | bị cắt
ask_issuer: "{news} [này] [là] <của ai|của đơn vị nào|do ai <đưa ra|ban hành|gửi|dán>> | <ai|cơ quan nào|bên nào> <ra|ban hành|gửi|đăng> {news} [này]"
ask_audience: "[{news} này|{show}] <gửi|dành|áp dụng> <cho|đến|tới> <ai|những ai|đối tượng nào> | đối tượng [tham gia|áp dụng] <là ai|{what_is}> | ai [được|cần|phải] <tham gia|đi|dự>"
ask_reason: >-
  3*<tại sao|vì sao|sao> [lại|phải] <{stops}|nghỉ|đóng cửa|tạm nghỉ|như vậy|có {news} này> | 3*<lý do|nguyên nhân> [{stops}|nghỉ|đóng cửa]
  {what_is} | <{stops}|nghỉ|đóng cửa> <vì lý do gì|do đâu|vì sao|để làm gì>
ask_area: "<khu vực|khu|chỗ|nơi|những đâu> [nào] [sẽ] [bị] <ảnh hưởng|{stops}> | {stops} ở <đâu|khu nào|khu vực nào> | phạm vi [ảnh hưởng] [{what_is}]"
ask_period: "2*[{stops}|{show}] <từ mấy giờ <đến|tới> mấy giờ|trong khung giờ nào|vào những giờ nào|trong khoảng thời gian nào> | <khung giờ|giờ> {stops} [{what_is}]"
ask_end_time: "[{stops}|{show}] [kéo dài] <đến|tới> mấy giờ | mấy giờ [thì] <có <điện|nước> [trở] lại|kết thúc|xong> | [{show}] kết thúc {at_what_time}"
ask_reopening: >-
  2*[{it}] <mở cửa|mở|bán|làm việc|hoạt động|đi học|đi làm> [trở] lại [vào|từ] {when} | 2*<khi nào|bao giờ|ngày nào|hôm nào> [thì] [{it}]
  <mở cửa|mở|bán|làm việc|hoạt động|đi học> [trở] lại
ask_new_address: "[{it}] <chuyển|dời> <đi|đến|về|sang|tới> <đâu|địa chỉ nào> | <địa chỉ|địa điểm|chỗ> mới [của {it}] <ở đâu|{what_is}>"
ask_papers: "[khi đi] <cần|phải|nên> <mang|mang theo|đem|chuẩn bị> [những] [giấy tờ] {what} | giấy tờ cần <mang|có> [{what_is}]"
ask_contact: "[cần|muốn hỏi thì|có thắc mắc thì] <liên hệ|gặp|hỏi|gọi> [với|cho] <ai|người nào> | [tên] người <liên hệ|liên lạc> {who}"
ask_signer: "ai [đã|là người] ký [{news} này|tên] | người ký [{news}] {who} | {news} [này] do ai ký"
ask_floor_area: "diện tích [nhà|phòng|đất] [là] {how_much} | [nhà|phòng|căn hộ|mảnh đất|chỗ] [này] <rộng {how_much}|{how_much} mét vuông>"

name_card: "<danh thiếp|card|tấm thẻ|name card|card visit> [này]"
this_person: người này | <anh|chị|ông|bà> <này|ấy> | người trên {name_card} | chủ {name_card}
ask_holder: 2*{name_card} [là] của ai | 2*{this_person} <{named}|là ai> | [{want}] <họ tên|tên> [của] {this_person} | tên người liên hệ [{what_is}]
ask_employer: "{this_person} <làm|làm việc|công tác> <ở đâu|ở công ty nào|cho ai|tại đơn vị nào> | nơi làm việc của {this_person} [{what_is}]"
ask_job: 2*<chức vụ|chức danh|vị trí|nghề nghiệp> [của {this_person}] [{what_is}] | 2*{this_person} <làm|giữ> <chức|chức vụ|nghề|vị trí> {what}
ask_account: "[{want}] <số tài khoản|stk|tài khoản ngân hàng> {is_number} | chuyển khoản <vào|tới|qua> số nào"

ask_limit: >-
  2*{basic_ask_limit} | <giới hạn|mức tối đa|mức cho phép> [ở đây|trên biển] [là] {how_much} | [xe] [được] <đi|qua> [đây] tối đa {how_much}
ask_forbidden: 3*{basic_ask_forbidden} | <xe|loại xe|phương tiện|cái> <gì|nào> <bị cấm|không được phép> [ở đây]
ask_ban_hours: "[biển|ở đây] cấm <vào giờ nào|từ mấy giờ đến mấy giờ|trong khung giờ nào|lúc nào> | <giờ|thời gian|khung giờ> cấm [{what_is}]"
ask_exempt: "<xe|phương tiện> nào <được miễn|không bị cấm|vẫn được đi> | [biển] [cấm] <trừ|ngoại trừ> xe <gì|nào>"
ask_fine: "[nếu] [vi phạm] [thì] [bị] phạt {how_much} [tiền] | <mức|tiền> phạt [là {how_much}]"

ask_year: >-
  4*{book} [được] <3*xuất bản|in|phát hành|ấn hành|ra|ra đời> [vào|từ] <3*năm nào|năm bao nhiêu|năm mấy|khi nào|bao giờ> | 3*năm
  <3*xuất bản|in|phát hành> {of_book} [là năm nào|{what_is}|là {how_much}] | <xuất bản|in> năm <nào|mấy> | {want} năm xuất bản | {book} [là] [của] năm nào
ask_edition: "[{book}|đây là bản] <tái bản|in> lần [thứ] <mấy|bao nhiêu> | lần tái bản {of_book} [{what_is}]"
ask_isbn: "[{want}] [mã|số] ISBN {of_book} {is_number}"
ask_award: "{book} [đã] <đạt|được|nhận|giành> giải [thưởng] <gì|nào> | giải thưởng {of_book} [{what_is}]"
ask_foreword: ai [đã] viết lời <giới thiệu|tựa|nói đầu> [cho {book}] | lời giới thiệu {of_book} [là] của ai

# Questions whose answer is printed nowhere.
other_item: "{food} | {drink}"
entry: 4*món | đồ uống | thứ | cái | mặt hàng | sản phẩm | loại
extreme: 3*rẻ | 3*đắt | mắc | có giá <cao|thấp> | giá <cao|thấp|mềm> | <nhiều|tốn> tiền
ask_comparison: >-
  5*[ở đây|trong <menu|danh sách|{picture}>] {entry} <nào|gì> {extreme} nhất | 2*{entry} {extreme} nhất <là gì|là món nào|giá bao
  nhiêu> | giá <cao|thấp|rẻ> nhất là {how_much} | 2*{the_item} <và|với|hay> {other_item} [thì] [{entry} nào] <rẻ|đắt|mắc> hơn |
  {the_item} <đắt|rẻ> hơn {other_item} <bao nhiêu|không> | 2*<mua|gọi|ăn> [cả] {the_item} <và|với|cùng> {other_item} [thì] <hết|tổng|tốn>
  {how_much} | <mua|gọi> <{2-9}|hai|ba|năm> <phần|ly|suất> {the_item} [thì] hết {how_much} | 3*[menu|ở đây|danh sách này] có [tất
  cả|tổng cộng] <bao nhiêu|mấy> {entry} [khác nhau] | có <mấy|bao nhiêu> {entry} <dưới|trên> {2-9}0<k| nghìn> | giá trung bình [là]
  {how_much} | {entry} nào <ngon|bán chạy|cay|bổ|đáng thử> nhất | chia <đều|ra> [cho] {2-6} người [thì] mỗi người [trả] {how_much}
ask_count: >-
  3*[{sign} này|{picture} này|trên đây] có [tất cả] <bao nhiêu|mấy> <chữ|dòng|dòng chữ|từ|con số|chữ cái|logo|màu|số điện thoại> |
  đếm [giúp|xem|thử] [có] <bao nhiêu|mấy> <{thing}|người|tấm biển> | {it} [đã] <mở|tồn tại|có|ra đời> được <mấy|bao nhiêu> năm [rồi] |
  còn <mấy|bao nhiêu> ngày nữa [thì] <hết hạn|đến ngày đó|bắt đầu> | tên <nào|gì> <dài|ngắn> <nhất|hơn> | cộng <các|mấy> số <này|trên> lại [thì] được {how_much}
creature: con <mèo|chó|chim|vật|cá|gà> | em bé | cô gái | chàng trai | ông cụ | người <đàn ông|phụ nữ|mẫu|chụp ảnh>
surface_thing: tờ giấy | <cái|mặt> bàn | mực in | nền | viền | logo | bao bì | cái <đĩa|ly|chai|hộp> | mũi tên | hình vẽ | tiêu đề | hóa đơn | thực đơn
ask_off_topic: >-
  8*{basic_ask_off_topic} | 2*{creature} [{this}] <tên [là] {what}|mấy tuổi|đang làm gì|màu gì|đang cầm gì|trông thế nào|đứng bên nào|đội gì> |
  2*{surface_thing} [{this}] [có|là] <màu {what}|hình {what}|to cỡ nào> | <chữ|tiêu đề> [này] [được] <viết|in> bằng <phông|font|màu> {what} |
  <món này|{food}> <có cay không|nấu thế nào|bao nhiêu calo|có ngon không> | <{bill}|{pack}> <là thật hay giả|có bị rách không|còn mới không> |
  <tại sao|vì sao> {it} <đóng cửa|có tên này|đông khách> | <trong|trên> {picture} có <con|hoa|quả|xe> {what}
