# The same Spanish messages to a help centre in Spanish and to one in English. Model-written and model-labelled.
- articles:
    El wifi se desconecta: "1. Reinicia el router.\n2. Actualiza el firmware desde la app.\n3. Cambia el canal."
    El lavavajillas muestra el error E24: "E24 indica que el agua no sale.\n\n1. Limpia el filtro.\n2. Endereza la manguera."
    No puedo iniciar sesión: "1. Restablece tu contraseña.\n2. Borra las cookies."
    Devoluciones: Puedes devolver los productos sin usar en un plazo de 30 días. El reembolso tarda cinco días hábiles.
    Envíos: Entregamos de lunes a sábado. El envío cuesta 5 euros, y es gratis a partir de 50.
    Garantía: Todos los aparatos tienen dos años de garantía. Guarda el recibo.
    Facturas: Enviamos las facturas el primer día de cada mes. Puedes descargar las anteriores en Facturación.
  asks:
    El wifi se desconecta: &wifi [se me corta internet todo el rato, la red inalámbrica se cae, pierdo la conexión wifi por las noches]
    El lavavajillas muestra el error E24: &drain [el lavaplatos no desagua, me sale E24 en la pantalla, queda agua en el fondo del lavavajillas]
    No puedo iniciar sesión: &login [no consigo entrar en mi cuenta, "olvidé la clave, ¿qué hago?", dice que la contraseña es incorrecta]
    Devoluciones: &returns ["¿cuántos días tengo para devolver algo?", "¿cuánto tarda un reembolso?", "¿aceptan devoluciones?"]
    Envíos: &shipping ["¿cuánto cuesta el envío?", "¿reparten los sábados?", "¿hay entrega gratuita?"]
    Garantía: &warranty ["¿cuánto dura la garantía?", "¿los electrodomésticos tienen garantia?"]
    Facturas: &invoices ["¿dónde descargo una factura?", "¿cuándo mandan las facturas?"]
  unanswered: &unanswered
    - el lavavajillas muestra el error E15
    - ¿tienen descuento para estudiantes?
    - ¿dónde está la tienda más cercana?
    - la impresora se atasca
    - ¿buscan personal?
    - el horno no calienta
    - ¿venden tarjetas de regalo?
    - ¿hay modo oscuro?
    - ¿se puede pagar a plazos?
    - la batería se agota muy rápido
- articles:
    Wi-Fi keeps dropping: "1. Restart the router.\n2. Update the firmware from the app.\n3. Change the channel."
    Dishwasher shows error E24: "E24 means that the water cannot drain.\n\n1. Clean the filter.\n2. Straighten the hose."
    Cannot sign in: "1. Reset your password.\n2. Clear your cookies."
    Returns: You can return unused products within 30 days. A refund takes five working days.
    Shipping: We deliver from Monday to Saturday. Shipping costs 5 euros, and is free from 50.
    Warranty: All appliances have a two-year warranty. Keep the receipt.
    Invoices: We send invoices on the first day of each month. You can download earlier ones under Billing.
  asks:
    Wi-Fi keeps dropping: *wifi
    Dishwasher shows error E24: *drain
    Cannot sign in: *login
    Returns: *returns
    Shipping: *shipping
    Warranty: *warranty
    Invoices: *invoices
  unanswered: *unanswered
