# What forms call the default fields. Any field is also known by its own label and name.
labels:
  preferred_name: [known as, goes by, nickname, name to use, nombre preferido]
  language: [preferred language, correspondence language, idioma]
  contact_preference: [preferred contact, preferred contact method, contact method, contact by, preferred channel, contacto preferido]
  timezone: [zona horaria]
  role: [job title, position, job, occupation, function, designation, cargo, puesto]
  product: [product name, model, producto, modelo]
  product_version: [version, software version, firmware, firmware version, versión]
  bill_to: [billing, invoice to]
  delivery_note: [delivery instructions, delivery notes, shipping instructions, instrucciones de entrega]

# A short line with one of these words is a job title.
jobs: [
  accountant, administrator, adviser, advisor, agent, analyst, architect, assistant, associate, attorney, auditor, barrister,
  bookkeeper, broker, buyer, ceo, cfo, chair, chairman, chef, chief, cio, ciso, clerk, cmo, coach, consultant, controller, coo,
  coordinator, counsel, cto, curator, dentist, designer, developer, director, editor, electrician, engineer, executive,
  founder, head, inspector, installer, instructor, intern, lawyer, lead, lecturer, librarian, manager, mechanic, nurse, officer,
  operator, owner, partner, pharmacist, photographer, physician, planner, plumber, president, principal, producer, professor,
  programmer, proprietor, receptionist, recruiter, representative, researcher, scientist, secretary, solicitor, specialist,
  strategist, superintendent, supervisor, surgeon, surveyor, teacher, technician, therapist, trainer, treasurer, vp, writer,
  abogada, abogado, administradora, administrador, analista, arquitecta, arquitecto, consultora, consultor, coordinadora,
  coordinador, directora, fundadora, fundador, gerente, ingeniera, ingeniero, jefa, jefe, responsable, técnica, técnico,
]

# A line with one of these is a company's name, whatever else it holds.
companies: [inc, ltd, llc, llp, gmbh, plc, corp, corporation, limited, co, sa, sl]
