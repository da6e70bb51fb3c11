# Hearing
heard_check: "He oído «{text}». ¿Es correcto?"
problem_heard: "Lo siento. He anotado esto: «{text}»."
problem_misheard: Perdone, lo oí mal, y lo he quitado de su ficha.
tell_it_again: ¿Puede decírmelo otra vez?
say_it_again: Disculpe. Dígalo de nuevo, por favor.
which_number_then: Disculpe. ¿Cuál es el número correcto?
which_date_then: Disculpe. ¿Cuál es la fecha correcta?
not_caught: Disculpe, no le he entendido. ¿Puede repetirlo?
code_not_caught: Disculpe, no he oído todo el código. Repítalo cifra por cifra o márquelo en el teclado.
spell_name: Disculpe. Deletréelo, por favor, letra por letra.
name_differs: En esta cuenta figura otro nombre. ¿Puede decir o deletrear su nombre y su apellido?
fact_heard_spelled: Para confirmar, su {label} es {value}, deletreado {letters}, ¿es correcto?
nearest_order: No tengo ese número exacto, pero uno de los suyos se parece.
which_number: ¿Puede repetirme el número, cifra por cifra?
keys_yes_no: También puede pulsar 1 para sí o 2 para no.
keys_step: También puede pulsar 1 si ha servido o 2 si no.
keys_code: También puede marcarlo en el teclado.
keys_phone: También puede marcar un número de teléfono y pulsar almohadilla.
keys_number: También puede marcar el número y pulsar almohadilla.
keys_day_first: También puede marcar el día y el mes, con dos cifras cada uno, y pulsar almohadilla.
keys_month_first: También puede marcar el mes y el día, con dos cifras cada uno, y pulsar almohadilla.
keys_day_first_year: También puede marcar el día, el mes y el año, ocho cifras en total, y pulsar almohadilla.
keys_month_first_year: También puede marcar el mes, el día y el año, ocho cifras en total, y pulsar almohadilla.
keys_choice: También puede pulsar {keys}.
key_for: "{number} para {choice}"
keys_person: También puede pulsar 0 para hablar con una persona.

# Speaking
pace_slow: Por supuesto. Hablaré más despacio.
pace_usual: De acuerdo, vuelvo a mi ritmo habitual.
fact_unspoken: Tengo su {label}, pero no lo digo en las llamadas. Puede verlo en el chat de nuestra web.
fact_unspoken_kept: He anotado su {label}.
fact_unspoken_unsure: No sé si he oído bien su {label}, y no lo repito en las llamadas. ¿Puede indicarlo de nuevo?
words_unspoken: Nos habló de eso el {day}, pero no lo digo en las llamadas.
profile_more: Hay más, y puede verlo en el chat de nuestra web.

# Proof
code_sent_elsewhere: Si ese número figura en nuestros registros, acabo de enviar un código de seis cifras a otra dirección de la cuenta, como su correo. Démelo cuando llegue.
code_still_needed_elsewhere: Todavía necesito el código de seis cifras. Si no llegó, dígame el correo o el móvil de su cuenta.
call_in_shown: Por supuesto. Llámenos y marque el código que aparece aquí cuando conteste el asistente. Seguiremos desde donde estamos, en inglés.
call_in_on_a_call: Ya estamos en una llamada, así que adelante.
call_in_from_chat: Abra el chat de nuestra web y elija «Continuar por teléfono». La llamada seguirá desde ahí.
call_in_no_line: Lo siento, aquí no puedo atender llamadas, pero podemos seguir por escrito.
call_in_is_for_calls: Ese código es para el teléfono. Márquelo cuando nos llame.
call_in_which: Marque o diga el código de ocho cifras de su chat.
call_in_wrong: No puedo aceptar ese código de llamada. Sirve una sola vez, durante diez minutos. Inténtelo de nuevo o diga «envíame un código».
call_in_locked: Ahora no puedo aceptar un código de llamada. ¿Le envío un código de un solo uso?
call_in_welcome: Seguimos desde su chat.
