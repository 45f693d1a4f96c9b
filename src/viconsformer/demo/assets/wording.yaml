# Every text of the page, in each language. {name} is filled in by page.js.
en:
  title: Ask about a photo
  starter: >-
    Ask in Vietnamese, with or without diacritics, or in English, about the text of a sign, book cover, menu, receipt,
    label, poster or notice. The model copies its answer from that text. It does not count, compare or see colours.
  text: This model reads the text in a picture. Ask the kinds of question that it was trained on.
  objects: This model looks at the objects in a picture, and reads no text. Ask in Vietnamese what it was trained on.
  choose: Choose a photo or PDF
  camera: Take a photo
  remove: Remove
  drop: You can also drop or paste a file here.
  examples: Or try an example
  shop: Sign
  prices: Price list
  cover: Book cover
  receipt: Receipt
  menu: Menu
  picture: Your picture
  page: Page {page} of {pages}
  previous: Previous page
  next: Next page
  question: Your question
  ask: Ask
  reading: Reading the picture…
  waiting: Looking for the answer…
  chance: "{score} likely to be right"
  unsure: "Not sure: {score} likely to be right"
  onPage: page {page}
  declined: The model cannot tell from this picture.
  alternatives: It could also be
  textRead: The text that was read
  objectsFound: The objects that were found
  nothingRead: Nothing was found.
  constituents: Constituents
  aboutConstituents: >-
    Constituents are runs of neighbouring words that the model links together as it reads. The picture shows them in the
    same colours as below. They are not always Vietnamese words or phrases.
  noPhoto: Choose a photo first.
  noQuestion: Type a question first.
  badFile: This file cannot be read.
  badQuestion: This question cannot be asked. It needs at least one word, and must not be very long.
  badModel: The model could not run. Your file is not the cause.
  tooLarge: This file is larger than {megabytes} MB. Choose a smaller one.
  expired: The server no longer has this file. Choose it again.
  failed: The server did not answer. Check that the demo is still running, and try again.
vi:
  title: Hỏi về một bức ảnh
  starter: >-
    Hãy hỏi bằng tiếng Việt, có dấu hay không dấu, hoặc bằng tiếng Anh, về chữ trên biển hiệu, bìa sách, thực đơn, hóa
    đơn, nhãn hàng, áp phích hay thông báo. Mô hình chép câu trả lời từ chữ trong ảnh. Nó không đếm, không so sánh và
    không nhận biết màu sắc.
  text: Mô hình này đọc chữ trong ảnh. Hãy hỏi những loại câu hỏi mà nó đã được huấn luyện.
  objects: Mô hình này nhìn các vật thể trong ảnh và không đọc chữ. Hãy hỏi bằng tiếng Việt những điều nó đã được học.
  choose: Chọn ảnh hoặc PDF
  camera: Chụp ảnh
  remove: Bỏ ảnh
  drop: Bạn cũng có thể kéo thả hoặc dán tệp vào đây.
  examples: Hoặc thử một ví dụ
  shop: Biển hiệu
  prices: Bảng giá
  cover: Bìa sách
  receipt: Hóa đơn
  menu: Thực đơn
  picture: Ảnh của bạn
  page: Trang {page}/{pages}
  previous: Trang trước
  next: Trang sau
  question: Câu hỏi của bạn
  ask: Hỏi
  reading: Đang đọc ảnh…
  waiting: Đang tìm câu trả lời…
  chance: Khả năng đúng {score}
  unsure: "Không chắc: khả năng đúng {score}"
  onPage: trang {page}
  declined: Mô hình không tìm được câu trả lời trong ảnh này.
  alternatives: Cũng có thể là
  textRead: Chữ đọc được trong ảnh
  objectsFound: Các vật thể tìm thấy
  nothingRead: Không tìm thấy gì.
  constituents: Các cụm từ (constituent)
  aboutConstituents: >-
    Mỗi cụm gồm các từ liền nhau mà mô hình nối lại khi đọc, và được tô trên ảnh bằng đúng màu bên dưới. Các cụm này
    không phải lúc nào cũng là từ hay ngữ của tiếng Việt.
  noPhoto: Hãy chọn một bức ảnh trước.
  noQuestion: Hãy nhập câu hỏi trước.
  badFile: >-
    Không đọc được tệp này. Hãy chọn tệp JPEG, PNG, WebP, HEIC, TIFF hoặc PDF không bị hỏng, không có mật khẩu, và không
    quá nhiều trang hay điểm ảnh.
  badQuestion: Không dùng được câu hỏi này. Câu hỏi cần có ít nhất một từ và không quá dài.
  badModel: Mô hình không chạy được. Lỗi này không phải do tệp của bạn.
  tooLarge: Tệp này lớn hơn {megabytes} MB. Hãy chọn tệp nhỏ hơn.
  expired: Máy chủ không còn giữ tệp này. Hãy chọn lại.
  failed: Máy chủ không trả lời. Hãy kiểm tra xem bản demo còn chạy không rồi thử lại.
